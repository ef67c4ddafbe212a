# The whole core as one library behind the C API: cantrip::shared and cantrip::static.

set(objects "")
foreach(layer base cart api lang machine lua script console)
  list(APPEND objects $<TARGET_OBJECTS:cantrip_${layer}>)
endforeach()
# Apart from the other headers, so that embedders see nothing else.
configure_file(cantrip.h ${PROJECT_BINARY_DIR}/include/cantrip/cantrip.h COPYONLY)

foreach(form static shared)
  if(form STREQUAL shared AND EMSCRIPTEN)
    continue()
  endif()
  string(TOUPPER ${form} type)
  add_library(cantrip_${form} ${type} ${objects})
  add_library(cantrip::${form} ALIAS cantrip_${form})
  add_dependencies(cantrip_${form} cantrip_console)
  target_include_directories(cantrip_${form} INTERFACE
    $<BUILD_INTERFACE:${PROJECT_BINARY_DIR}/include/cantrip>)
  set_target_properties(cantrip_${form} PROPERTIES
    OUTPUT_NAME cantrip LINKER_LANGUAGE CXX PUBLIC_HEADER ${CMAKE_CURRENT_SOURCE_DIR}/cantrip.h
    ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}
    LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}
    RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
endforeach()

# A program in C does not link the C++ runtime by itself.
set(cxx_runtime ${CMAKE_CXX_IMPLICIT_LINK_LIBRARIES})
# The C compiler adds this one too, and knows whether to take it statically.
list(REMOVE_ITEM cxx_runtime gcc_s)
target_link_libraries(cantrip_static INTERFACE ${cxx_runtime})
if(TARGET cantrip_shared)
  set_target_properties(cantrip_shared PROPERTIES SOVERSION 1)
  cantrip_export_only(cantrip_shared cantrip_)
endif()
