# This one is linked to SDL, for the virtual controllers that the player has no use for.
find_library(CANTRIP_SDL2_LIBRARY SDL2)
if(UNIX AND CANTRIP_SDL2_LIBRARY AND NOT CMAKE_CROSSCOMPILING)
  cantrip_unit_tests(controllers cantrip_sdl ${CANTRIP_SDL2_LIBRARY})
endif()

foreach(name window editing dap_window)
  cantrip_program_test(${name})
  cantrip_slow_test(${name})
endforeach()
