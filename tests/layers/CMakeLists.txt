# The check of includes must refuse each of these lines in the studio.
set(lines
  "#include \"os/native.h\"" "#include \"frontends/sdl/window.h\"" "#include <filesystem>"
  "#include <thread>" "#include <sys/stat.h>" "#include <SDL.h>" "std::chrono::steady_clock::now()")
set(number 0)
foreach(line IN LISTS lines)
  math(EXPR number "${number} + 1")
  set(source ${CMAKE_CURRENT_BINARY_DIR}/${number})
  file(MAKE_DIRECTORY ${source}/os ${source}/frontends/sdl)
  file(CONFIGURE OUTPUT ${source}/studio/wrong.cpp CONTENT "@line@\n" @ONLY)
  add_test(NAME layers_${number} COMMAND ${CMAKE_COMMAND} -DLAYER=studio -DALLOWED=studio
    -DSRC=${source} -P ${PROJECT_SOURCE_DIR}/cmake/CheckIncludes.cmake)
  set_tests_properties(layers_${number} PROPERTIES PASS_REGULAR_EXPRESSION "The layer studio may")
endforeach()
