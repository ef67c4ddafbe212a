# Built only by Emscripten, which cmake/WebPlayer.cmake runs. The module stands alone: the page
# brings its own script instead of Emscripten's.
add_executable(cantrip_web module.cpp page_host.cpp)
cantrip_compile_settings(cantrip_web)
cantrip_check_includes(cantrip_web console)
set_target_properties(cantrip_web PROPERTIES
  OUTPUT_NAME cantrip SUFFIX .wasm RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_link_libraries(cantrip_web PRIVATE cantrip_console)
target_link_options(cantrip_web PRIVATE --no-entry -sALLOW_MEMORY_GROWTH -sTOTAL_STACK=2MB
  -sERROR_ON_UNDEFINED_SYMBOLS=0 -sWARN_ON_UNDEFINED_SYMBOLS=0)
