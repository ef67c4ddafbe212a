# What Windows needs besides the program: its icon and manifest, cantrip.com and SDL2.dll.

enable_language(RC)
set(resources ${CMAKE_CURRENT_BINARY_DIR}/cantrip.rc)
configure_file(${CMAKE_CURRENT_LIST_DIR}/cantrip.rc.in ${resources} @ONLY)
add_library(cantrip_resources OBJECT ${resources})
set_source_files_properties(${resources} PROPERTIES OBJECT_DEPENDS
  "${CMAKE_CURRENT_LIST_DIR}/cantrip.ico;${CMAKE_CURRENT_LIST_DIR}/cantrip.manifest")
target_sources(cantrip PRIVATE $<TARGET_OBJECTS:cantrip_resources>)
set_target_properties(cantrip PROPERTIES WIN32_EXECUTABLE ON)

add_executable(cantrip_launcher ${CMAKE_CURRENT_LIST_DIR}/launcher.cpp)
cantrip_compile_settings(cantrip_launcher)
set_target_properties(cantrip_launcher PROPERTIES
  OUTPUT_NAME cantrip SUFFIX .com RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
add_dependencies(cantrip cantrip_launcher)
install(TARGETS cantrip_launcher)

if(sdl_runtime)
  install(FILES ${sdl_runtime} DESTINATION ${CMAKE_INSTALL_BINDIR} RENAME SDL2.dll)
endif()
