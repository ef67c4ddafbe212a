if(NOT TARGET cantrip_libretro OR NOT UNIX)
  return()
endif()

cantrip_unit_tests(libretro dep::libretro ${CMAKE_DL_LIBS})
add_dependencies(libretro_tests cantrip_libretro)
target_compile_definitions(libretro_tests PRIVATE
  CANTRIP_LIBRETRO="$<TARGET_FILE:cantrip_libretro>"
  SAMPLE_STATES="${CMAKE_CURRENT_BINARY_DIR}/../samples/states")

# RetroArch cannot load a core that needs a sanitizer's runtime.
if(NOT CANTRIP_SANITIZE)
  cantrip_program_test(retroarch CANTRIP_LIBRETRO=$<TARGET_FILE:cantrip_libretro>)
endif()
if(TEST retroarch)
  set_tests_properties(retroarch PROPERTIES LABELS full)
endif()
