# Sets OUT_VAR to the shared library of SDL2 that is to be packed beside the program, or to nothing
# where SDL2 is the system's. No package holds an SDL2.dll for a cross-compiler, so that is built here.
function(cantrip_sdl_runtime out)
  set(CANTRIP_SDL2_RUNTIME "" CACHE FILEPATH "SDL2's shared library, to pack beside the program")
  set(${out} "${CANTRIP_SDL2_RUNTIME}" PARENT_SCOPE)
  if(CANTRIP_SDL2_RUNTIME OR NOT (WIN32 AND CMAKE_CROSSCOMPILING))
    return()
  endif()

  cantrip_fetch(archive NAME libsdl2_2.32.4+dfsg.orig.tar.gz
    SHA256 d364cded8bf41f3f503014d3fb6473f1a7077ff468da1638dae4a6bec6ef2277
    DEBIAN_SOURCE libsdl2 OPTION CANTRIP_SDL2_ARCHIVE)
  set(folder ${PROJECT_BINARY_DIR}/sdl2)
  if(NOT EXISTS ${folder}/SDL2-2.32.4)
    file(ARCHIVE_EXTRACT INPUT ${archive} DESTINATION ${folder})
  endif()
  set(dll ${PROJECT_BINARY_DIR}/SDL2.dll)
  include(ExternalProject)
  ExternalProject_Add(cantrip_sdl2_dll
    SOURCE_DIR ${folder}/SDL2-2.32.4 PREFIX ${folder} INSTALL_COMMAND "" BUILD_BYPRODUCTS ${dll}
    CMAKE_ARGS --toolchain ${CMAKE_TOOLCHAIN_FILE} --log-level=WARNING -Wno-dev
      -DCMAKE_BUILD_TYPE=Release -DCMAKE_C_FLAGS_RELEASE=-O2 -DCMAKE_SHARED_LINKER_FLAGS=-s
      -DCMAKE_RUNTIME_OUTPUT_DIRECTORY=${PROJECT_BINARY_DIR}
      -DSDL_STATIC=OFF -DSDL_TEST=OFF -DSDL2_DISABLE_SDL2MAIN=ON
      -DSDL_OPENGLES=OFF -DSDL_VULKAN=OFF)
  set(${out} ${dll} PARENT_SCOPE)
endfunction()
