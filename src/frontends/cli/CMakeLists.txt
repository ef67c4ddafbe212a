file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(cantrip ${sources})
cantrip_compile_settings(cantrip)
cantrip_check_includes(cantrip sdl)
set_target_properties(cantrip PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
set_source_files_properties(main.cpp PROPERTIES
  COMPILE_DEFINITIONS CANTRIP_VERSION="${PROJECT_VERSION}")
target_link_libraries(cantrip PRIVATE cantrip_devtools cantrip_sdl dep::cli11 dep::json)
cantrip_link_runtime_statically(cantrip)
