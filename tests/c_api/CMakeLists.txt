find_package(Threads REQUIRED)

cantrip_unit_tests(c_api cantrip_console Threads::Threads)
add_test(NAME threads COMMAND c_api_tests --test-suite=threads)

# The example, as strict C99, against each form of the library.
foreach(form shared static)
  add_executable(bot_${form} ${PROJECT_SOURCE_DIR}/examples/bot.c)
  set_target_properties(bot_${form} PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF)
  target_compile_options(bot_${form} PRIVATE -Wall -Wextra -pedantic-errors)
  target_link_libraries(bot_${form} PRIVATE cantrip::${form})
  if(WIN32)
    # Windows looks for a DLL beside the program.
    set_target_properties(bot_${form} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
  endif()
  if(CANTRIP_SANITIZE)
    # The program must supply the library with the sanitizers' runtime for C++.
    set_target_properties(bot_${form} PROPERTIES LINKER_LANGUAGE CXX)
  endif()
  add_test(NAME c_example_${form} COMMAND bot_${form})
  set_tests_properties(c_example_${form} PROPERTIES
    PASS_REGULAR_EXPRESSION "right scores 0.*up scores 60.*x scores 0")
endforeach()
