foreach(name backups build_script containers convert data_folder limits nothing_lost outputs run sandbox saves small_disk typed_text)
  cantrip_program_test(${name})
endforeach()

# Another machine's libcurl is not installed.
if(NOT CMAKE_CROSSCOMPILING)
  cantrip_program_test(get)
endif()

set(shared_carts ${PROJECT_SOURCE_DIR}/../shared/carts)
if(EXISTS ${shared_carts})
  cantrip_program_test(shared_carts SHARED_CARTS=${shared_carts})
  cantrip_slow_test(shared_carts)
endif()

cantrip_program_test(tiled)
if(TEST tiled)
  set_tests_properties(tiled PROPERTIES LABELS full)
endif()
