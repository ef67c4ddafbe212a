if(CANTRIP_LTO AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  add_link_options(-fno-lto)
endif()

add_library(cantrip_test_main STATIC main.cpp)
target_link_libraries(cantrip_test_main PUBLIC dep::doctest)
# Tests take far longer to optimise than to run.
target_compile_options(cantrip_test_main PUBLIC -O0)
target_compile_features(cantrip_test_main PUBLIC cxx_std_20)
target_include_directories(cantrip_test_main PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(cantrip_test_main PUBLIC
  DOCTEST_CONFIG_SUPER_FAST_ASSERTS CANTRIP_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

# cantrip_unit_tests(NAME LIBRARY...) makes one test program from the current folder.
function(cantrip_unit_tests name)
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  add_executable(${name}_tests ${sources})
  target_link_libraries(${name}_tests PRIVATE cantrip_test_main ${ARGN})
  cantrip_compile_as_one(${name}_tests)
  add_test(NAME ${name} COMMAND ${name}_tests --test-suite-exclude=slow)
endfunction()

find_package(Python3 3.10 QUIET COMPONENTS Interpreter)

# The Python tests run on POSIX systems, and reach a build for Windows through Wine.
if(WIN32 AND CMAKE_CROSSCOMPILING)
  set(tested_program ${CMAKE_CURRENT_BINARY_DIR}/emulated)
  file(CONFIGURE OUTPUT ${tested_program}
    CONTENT "#!/bin/sh\nexec wine '${PROJECT_BINARY_DIR}/cantrip.exe' \"$@\"\n")
  file(CHMOD ${tested_program} PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE)
elseif(NOT WIN32 AND NOT CMAKE_CROSSCOMPILING)
  set(tested_program $<TARGET_FILE:cantrip>)
endif()

# cantrip_program_test(NAME [VARIABLE=VALUE...]) registers NAME_test.py, a unittest file in the
# current folder that runs the program through support/program.py.
function(cantrip_program_test name)
  if(NOT Python3_FOUND OR NOT tested_program)
    return()
  endif()
  add_test(NAME ${name} COMMAND ${Python3_EXECUTABLE} -B -m unittest ${name}_test
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  set_tests_properties(${name} PROPERTIES ENVIRONMENT
    "CANTRIP=${tested_program};CANTRIP_SYSTEM=${CMAKE_SYSTEM_NAME};PYTHONPATH=${PROJECT_SOURCE_DIR}/tests;${ARGN}")
endfunction()

# cantrip_cart_tests(NAME) registers `cantrip test` on the current folder.
function(cantrip_cart_tests name)
  if(TARGET cantrip)
    add_test(NAME ${name} COMMAND cantrip test --root ${PROJECT_SOURCE_DIR}
      WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  endif()
endfunction()

# Leaves a slow test to the release build of `tools/test --full`.
function(cantrip_slow_test name)
  if(TEST ${name})
    set_tests_properties(${name} PROPERTIES LABELS full)
  endif()
endfunction()

# Does the same for the cases in a test program's suite "slow", which cantrip_unit_tests leaves out.
function(cantrip_slow_cases name)
  add_test(NAME ${name}_slow COMMAND ${name}_tests --test-suite=slow)
  set_tests_properties(${name}_slow PROPERTIES FAIL_REGULAR_EXPRESSION "test cases: +0 ")
  cantrip_slow_test(${name}_slow)
endfunction()

file(GLOB folders CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(folder IN LISTS folders)
  cmake_path(GET folder PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()
