file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(cantrip_libretro MODULE ${sources})
cantrip_compile_settings(cantrip_libretro)
cantrip_check_includes(cantrip_libretro os)
set_target_properties(cantrip_libretro PROPERTIES
  PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
if(APPLE)
  # CMake gives a module the suffix .so, which RetroArch on a Mac does not list.
  set_target_properties(cantrip_libretro PROPERTIES SUFFIX .dylib)
endif()
set_source_files_properties(libretro.cpp PROPERTIES
  COMPILE_DEFINITIONS CANTRIP_VERSION="${PROJECT_VERSION}")
target_link_libraries(cantrip_libretro PRIVATE cantrip_os dep::libretro)
cantrip_export_only(cantrip_libretro retro_)
cantrip_link_runtime_statically(cantrip_libretro)

configure_file(cantrip_libretro.info.in ${PROJECT_BINARY_DIR}/cantrip_libretro.info @ONLY)
