cantrip_program_test(bench)

# None of these programs is built by default. docs/performance.md says how to use them.

include(core_runner.cmake)

add_executable(work_budget_benchmark EXCLUDE_FROM_ALL work_budget.cpp)
cantrip_compile_settings(work_budget_benchmark)
target_link_libraries(work_budget_benchmark PRIVATE cantrip_console)

find_package(benchmark QUIET)
if(benchmark_FOUND AND NOT CMAKE_CROSSCOMPILING)
  add_executable(kernel_benchmarks EXCLUDE_FROM_ALL drawing.cpp sound.cpp)
  cantrip_compile_settings(kernel_benchmarks)
  target_link_libraries(kernel_benchmarks PRIVATE cantrip_machine benchmark::benchmark_main)
endif()

if(TARGET kernel_benchmarks AND TARGET cantrip_devtools)
  foreach(name debugger language_server states test_runner)
    set(target ${name}_benchmark)
    add_executable(${target} EXCLUDE_FROM_ALL ${name}.cpp)
    cantrip_compile_settings(${target})
    target_compile_definitions(${target} PRIVATE CANTRIP_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
    target_link_libraries(${target} PRIVATE cantrip_devtools cantrip_os benchmark::benchmark_main)
  endforeach()
endif()

if(TARGET kernel_benchmarks AND TARGET cantrip_studio)
  foreach(name library typing)
    set(target ${name}_benchmark)
    add_executable(${target} EXCLUDE_FROM_ALL ${name}.cpp)
    target_include_directories(${target} PRIVATE ..)
    # It works the studio as the tests do, but outside any test case.
    target_compile_definitions(${target} PRIVATE DOCTEST_CONFIG_DISABLE
      DOCTEST_CONFIG_EVALUATE_ASSERTS_EVEN_WHEN_DISABLED DOCTEST_CONFIG_ASSERTS_RETURN_VALUES
      CANTRIP_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
    # In that mode, each assertion of a helper's returns a value that nothing looks at.
    target_compile_options(${target} PRIVATE -Wno-unused-result)
    target_link_libraries(${target} PRIVATE
      cantrip_studio cantrip_os dep::doctest benchmark::benchmark_main)
  endforeach()
endif()
