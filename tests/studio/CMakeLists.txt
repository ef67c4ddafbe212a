# The tests use support/temporary_folder.h.
if(UNIX)
  cantrip_unit_tests(studio cantrip_studio)
  cantrip_slow_cases(studio)
endif()
