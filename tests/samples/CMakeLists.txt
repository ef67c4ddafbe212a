# States are large and nearly alike, so a release's are kept in one archive.
file(GLOB archives CONFIGURE_DEPENDS */states.tar.xz)
foreach(archive IN LISTS archives)
  cmake_path(GET archive PARENT_PATH folder)
  cmake_path(GET folder FILENAME release)
  file(ARCHIVE_EXTRACT INPUT ${archive} DESTINATION ${CMAKE_CURRENT_BINARY_DIR}/states/${release})
endforeach()

cantrip_unit_tests(samples cantrip_console)
target_compile_definitions(samples_tests PRIVATE SAMPLE_STATES="${CMAKE_CURRENT_BINARY_DIR}/states")
cantrip_program_test(stored_files SAMPLE_STATES=${CMAKE_CURRENT_BINARY_DIR}/states)
