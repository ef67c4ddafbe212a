add_library(fuzz_targets STATIC broken_code.cpp containers.cpp editors.cpp readers.cpp consoles.cpp
  programs.cpp)
cantrip_compile_settings(fuzz_targets)
target_include_directories(fuzz_targets PRIVATE ..)
target_link_libraries(fuzz_targets PUBLIC cantrip_studio)

add_executable(fuzz_replay replay.cpp)
target_link_libraries(fuzz_replay PRIVATE fuzz_targets)
add_test(NAME fuzz_corpus COMMAND fuzz_replay ${CMAKE_CURRENT_SOURCE_DIR}/corpus)

if(CANTRIP_SANITIZE MATCHES address AND CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
  add_executable(fuzzer fuzzer.cpp)
  target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)
  target_link_libraries(fuzzer PRIVATE fuzz_targets)
  file(GLOB carts corpus/p8/*)
  add_test(NAME fuzzer COMMAND fuzzer --p8 ${carts})

  # These targets need only one layer, which is far quicker to build.
  add_executable(container_fuzzer EXCLUDE_FROM_ALL fuzzer.cpp containers.cpp)
  target_compile_definitions(container_fuzzer PRIVATE CANTRIP_FUZZ_CONTAINERS_ONLY)
  target_link_options(container_fuzzer PRIVATE -fsanitize=fuzzer)
  target_link_libraries(container_fuzzer PRIVATE cantrip_cart)
endif()
