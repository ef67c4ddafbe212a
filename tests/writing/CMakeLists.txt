foreach(name check new reference)
  cantrip_program_test(${name})
endforeach()

set(shared ${PROJECT_SOURCE_DIR}/../shared)
if(EXISTS ${shared}/conformance/score)
  cantrip_program_test(real_code SHARED=${shared})
  cantrip_slow_test(real_code)
endif()
