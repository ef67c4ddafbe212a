# What `cmake --install` lays out, and CPack's packages of it.

set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR}/packages)
set(platform ${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR})

if(CANTRIP_LIBRETRO_ONLY)
  install(TARGETS cantrip_libretro LIBRARY DESTINATION .)
  install(FILES ${PROJECT_BINARY_DIR}/cantrip_libretro.info licences.txt DESTINATION .)
  set(CPACK_GENERATOR ZIP)
  set(CPACK_PACKAGE_FILE_NAME cantrip_libretro-${PROJECT_VERSION}-${platform})
  include(CPack)
  return()
endif()

if(WIN32)
  # Whoever unpacks the zip finds the program at the top.
  set(CMAKE_INSTALL_BINDIR .)
  set(CMAKE_INSTALL_DOCDIR .)
endif()
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)
set(data ${CMAKE_INSTALL_DATADIR})

if(WIN32)
  install(FILES licences.txt DESTINATION ${CMAKE_INSTALL_DOCDIR})
else()
  install(FILES licences.txt DESTINATION ${CMAKE_INSTALL_DOCDIR} RENAME copyright)
endif()

# The library.
set(cmake_files ${CMAKE_INSTALL_LIBDIR}/cmake/cantrip)
set_target_properties(cantrip_static PROPERTIES EXPORT_NAME static)
set_target_properties(cantrip_shared PROPERTIES EXPORT_NAME shared)
install(TARGETS cantrip_static cantrip_shared EXPORT cantrip
  INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
if(CANTRIP_LTO AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  # Only this very compiler can read its intermediate code; another would refuse the library.
  install(CODE "
    set(library \"\$ENV{DESTDIR}\${CMAKE_INSTALL_PREFIX}/${CMAKE_INSTALL_LIBDIR}/libcantrip.a\")
    execute_process(COMMAND \"${CMAKE_OBJCOPY}\" -R .gnu.lto_* \"\${library}\")")
endif()
install(EXPORT cantrip NAMESPACE cantrip:: FILE cantrip-config.cmake DESTINATION ${cmake_files})
write_basic_package_version_file(cantrip-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/cantrip-config-version.cmake DESTINATION ${cmake_files})

# The prefix is found from the file's own place, so that an unpacked archive works anywhere.
file(RELATIVE_PATH pkgconfig_to_prefix ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_PREFIX})
set(cxx_runtime ${CMAKE_CXX_IMPLICIT_LINK_LIBRARIES})
list(FILTER cxx_runtime INCLUDE REGEX "^(stdc\\+\\+|c\\+\\+|m)$")
list(TRANSFORM cxx_runtime PREPEND -l)
list(JOIN cxx_runtime " " cxx_runtime)
configure_file(cantrip.pc.in cantrip.pc @ONLY)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/cantrip.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

if(CANTRIP_CORE_ONLY)
  return()
endif()

# The program and the libretro core.
include(SdlRuntime)
cantrip_sdl_runtime(sdl_runtime)
install(TARGETS cantrip)
set(cores ${CMAKE_INSTALL_LIBDIR}/libretro)
set(core_info ${data}/libretro/info)
set(games ${data}/cantrip)
if(WIN32)
  set(cores libretro)
  set(core_info libretro)
  set(games .)
  include(windows/windows.cmake)
elseif(CMAKE_LIBRARY_ARCHITECTURE AND CMAKE_INSTALL_LIBDIR STREQUAL "lib")
  set(cores lib/${CMAKE_LIBRARY_ARCHITECTURE}/libretro) # where Debian's RetroArch looks
endif()
option(CANTRIP_APP_BUNDLE "Install cantrip.app, for macOS" ${APPLE})
if(CANTRIP_APP_BUNDLE)
  include(macos/bundle.cmake)
endif()
if(CANTRIP_LIBRETRO)
  install(TARGETS cantrip_libretro LIBRARY DESTINATION ${cores})
  install(FILES ${PROJECT_BINARY_DIR}/cantrip_libretro.info DESTINATION ${core_info})
endif()
install(DIRECTORY ${PROJECT_SOURCE_DIR}/carts DESTINATION ${games})
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(FILES ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/CONTRIBUTING.md
  ${PROJECT_SOURCE_DIR}/LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR})
if(NOT WIN32 AND NOT APPLE)
  install(FILES cantrip.desktop DESTINATION ${data}/applications)
  install(FILES cantrip.svg DESTINATION ${data}/icons/hicolor/scalable/apps)
  install(FILES cantrip.xml DESTINATION ${data}/mime/packages)
endif()

# Files that the program itself writes, which a cross-build cannot run it for.
set(generated "")
macro(install_generated kind name destination)
  set(file ${CMAKE_CURRENT_BINARY_DIR}/${kind}/${name})
  file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/${kind})
  add_custom_command(OUTPUT ${file} COMMAND cantrip generate ${kind} > ${file} DEPENDS cantrip VERBATIM)
  install(FILES ${file} DESTINATION ${destination})
  list(APPEND generated ${file})
endmacro()

if(NOT CMAKE_CROSSCOMPILING)
  install_generated(man cantrip.1 ${CMAKE_INSTALL_MANDIR}/man1)
  install_generated(bash cantrip ${data}/bash-completion/completions)
  install_generated(zsh _cantrip ${data}/zsh/vendor-completions)
  install_generated(fish cantrip.fish ${data}/fish/vendor_completions.d)
  if(CANTRIP_WASM)
    file(GLOB carts CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/carts/*.p8)
    set(page ${PROJECT_BINARY_DIR}/player.html)
    add_custom_command(OUTPUT ${page}
      COMMAND cantrip export ${carts} --library -o ${page} DEPENDS cantrip ${carts} VERBATIM)
    install(FILES ${page} DESTINATION ${games})
    list(APPEND generated ${page})
  endif()
endif()
add_custom_target(cantrip_generated ALL DEPENDS ${generated})

# What tools/build makes: all that is installed, and no tests.
add_custom_target(cantrip_products)
foreach(product cantrip cantrip_libretro cantrip_static cantrip_shared cantrip_generated
    cantrip_sdl2_dll)
  if(TARGET ${product})
    add_dependencies(cantrip_products ${product})
  endif()
endforeach()

set(CPACK_GENERATOR TGZ)
if(WIN32 OR APPLE)
  set(CPACK_GENERATOR ZIP)
elseif(EXISTS /etc/debian_version)
  list(APPEND CPACK_GENERATOR DEB)
endif()
set(CPACK_PACKAGE_CONTACT "The cantrip authors")
set(CPACK_PACKAGE_DESCRIPTION
  "Plays, tests and exports carts. Includes a libretro core and a C library.")
set(CPACK_PACKAGE_FILE_NAME cantrip-${PROJECT_VERSION}-${platform})
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# It is loaded at run time, where dpkg-shlibdeps cannot see it.
set(CPACK_DEBIAN_PACKAGE_DEPENDS libsdl2-2.0-0)
include(CPack)
