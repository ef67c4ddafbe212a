cantrip_layer(script USES api lang machine lua)
cantrip_embed(cantrip_script script_files ${CMAKE_CURRENT_SOURCE_DIR}
  ${CMAKE_CURRENT_SOURCE_DIR}/prelude.lua)

if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  # GCC would update the meter's neighbouring counters as one vector, which stalls after the store
  # to one of them that comes before each native.
  target_compile_options(cantrip_script PRIVATE -fno-tree-slp-vectorize)
  # It would merge the handlers' jumps, and the branch predictor could not tell them apart.
  set_source_files_properties(interpreter/dispatch.cpp PROPERTIES
    COMPILE_OPTIONS "-fno-gcse;-fno-crossjumping;-fno-tree-vectorize")
endif()
