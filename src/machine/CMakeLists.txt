cantrip_layer(machine USES base)

# GCC packs points and rectangles into vectors by way of the stack, and the stall costs more than a
# small shape does. The pixel loops are written with vectors already.
file(GLOB drawing_sources draw/*.cpp text/*.cpp)
set_source_files_properties(${drawing_sources} PROPERTIES
  COMPILE_OPTIONS $<$<CXX_COMPILER_ID:GNU>:-fno-tree-vectorize>)
# Curves have these options instead. Their loops of square roots are for the compiler to vectorise,
# which it will not do while each root may set errno.
set_source_files_properties(draw/round_shapes.cpp PROPERTIES
  COMPILE_OPTIONS "-fno-math-errno;$<$<CXX_COMPILER_ID:GNU>:-fno-tree-slp-vectorize>")

# Without SSE, GCC warns about how vectors are passed. None of ours crosses a public interface.
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_SIZEOF_VOID_P EQUAL 4)
  target_compile_options(cantrip_machine PUBLIC -Wno-psabi)
endif()
