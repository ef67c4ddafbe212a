# Sanitizers, link-time optimisation, and the settings that make checks quick to build.

option(CANTRIP_LTO "Optimise the core as a whole when linking" OFF)
set(CANTRIP_SANITIZE "" CACHE STRING "Sanitizers, as for -fsanitize")

# The build type Check compiles quickly, keeps assertions, and runs carts at a usable speed.
set(CMAKE_C_FLAGS_CHECK -O1)
if(NOT CMAKE_CXX_FLAGS_CHECK)
  set(CMAKE_CXX_FLAGS_CHECK "-O1 -D_GLIBCXX_ASSERTIONS")
endif()

# Compiles a target's files as one. Most of the compiler's time goes into the standard library, so
# this is several times quicker; the price is that private names must differ within a target. A
# debug build keeps the files apart, and so rebuilds little after an edit.
function(cantrip_compile_as_one target)
  if(CMAKE_BUILD_TYPE MATCHES "^(Release|Check|Web)$")
    set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
    # One file's private names are now in view of the next.
    target_compile_options(${target} PRIVATE -Wno-shadow
      "$<$<COMPILE_LANG_AND_ID:CXX,GNU>:-Wshadow=local;-Wno-subobject-linkage>")
  endif()
endfunction()

# GCC 12 gives these falsely for strings, once it has inlined enough.
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  add_compile_options(
    "$<$<CONFIG:Release,RelWithDebInfo,Check>:-Wno-maybe-uninitialized;-Wno-restrict>")
endif()

if(MINGW)
  # So that the program and the core run without MinGW's own DLLs beside them.
  add_link_options(-static)
  # An unoptimised object file has more sections than the usual format can count.
  add_compile_options($<$<COMPILE_LANGUAGE:CXX>:-Wa,-mbig-obj>)
endif()

if(CANTRIP_SANITIZE)
  # Instrumented code compiles twice as fast at -Og as at -O1.
  add_compile_options(-Og -fsanitize=${CANTRIP_SANITIZE} -fno-sanitize-recover=all
                      -fno-omit-frame-pointer -g1)
  add_link_options(-fsanitize=${CANTRIP_SANITIZE})
endif()

# For the layers added after this call, which a check spends longer compiling than running. MinGW's
# object files cannot hold so much unoptimised code.
function(cantrip_skip_optimising_for_checks)
  if(CMAKE_BUILD_TYPE STREQUAL "Check" AND NOT MINGW AND NOT CANTRIP_SANITIZE MATCHES fuzzer)
    add_compile_options(-O0)
  endif()
endfunction()

if(CANTRIP_LTO AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  # Once inlined, stb's code is no longer known to be a system header's, and draws false warnings.
  add_link_options(-flto=auto -Wno-stringop-overflow)
elseif(CANTRIP_LTO)
  include(CheckIPOSupported)
  check_ipo_supported(RESULT CMAKE_INTERPROCEDURAL_OPTIMIZATION)
endif()

# Puts the libraries of a folder under link-time optimisation. GCC's objects hold machine code as
# well, so that the many test programs need not each optimise the core again.
function(cantrip_optimise_at_link_time folder)
  if(CANTRIP_LTO AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    get_directory_property(targets DIRECTORY ${folder} BUILDSYSTEM_TARGETS)
    set_property(TARGET ${targets} APPEND PROPERTY COMPILE_OPTIONS -flto -ffat-lto-objects)
  endif()
endfunction()

# Loading the shared C++ library takes a good part of the time to a cart's first frame.
function(cantrip_link_runtime_statically target)
  if(CMAKE_SYSTEM_NAME STREQUAL "Linux" AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CANTRIP_LTO)
    target_link_options(${target} PRIVATE -static-libstdc++ -static-libgcc LINKER:--gc-sections)
  endif()
endfunction()
