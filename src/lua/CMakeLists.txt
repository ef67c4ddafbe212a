include(FetchLua)
include(Patch)

# Unpack and patch again only when a patch has changed.
file(GLOB patches CONFIGURE_DEPENDS patches/*.patch)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${patches})
set(wanted "")
foreach(patch IN LISTS patches)
  file(SHA256 ${patch} hash)
  string(APPEND wanted ${hash})
endforeach()
set(root ${CMAKE_CURRENT_BINARY_DIR}/lua-5.4.7)
set(applied "")
if(EXISTS ${root}/applied)
  file(READ ${root}/applied applied)
endif()
if(NOT applied STREQUAL wanted)
  cantrip_fetch_lua(archive)
  file(REMOVE_RECURSE ${root})
  file(ARCHIVE_EXTRACT INPUT ${archive} DESTINATION ${CMAKE_CURRENT_BINARY_DIR})
  foreach(patch IN LISTS patches)
    cantrip_apply_patch(${root} ${patch})
  endforeach()
  file(WRITE ${root}/applied ${wanted})
endif()

# Lua's core without its libraries, and without ltable.c, whose place table.cpp takes.
set(core lapi lcode lctype ldebug ldo ldump lfunc lgc llex lmem lobject lopcodes lparser lstate
  lstring ltm lundump lvm lzio)
list(TRANSFORM core REPLACE "(.+)" "${root}/src/\\1.c")

cantrip_layer(lua USES base)
target_sources(cantrip_lua PRIVATE ${core})
set_source_files_properties(${core} PROPERTIES
  COMPILE_OPTIONS "-w;-fno-strict-aliasing;-fno-lto;-ffunction-sections")
if(EMSCRIPTEN)
  # setjmp would need Emscripten's JavaScript. A cart's errors are values, so Lua never throws them.
  set_property(SOURCE ${root}/src/ldo.c APPEND PROPERTY COMPILE_OPTIONS
    "-DLUAI_THROW(L,c)=abort()" "-DLUAI_TRY(L,c,action)=action" -Dluai_jmpbuf=int)
endif()
set_target_properties(cantrip_lua PROPERTIES C_VISIBILITY_PRESET hidden)
target_include_directories(cantrip_lua SYSTEM PUBLIC $<BUILD_INTERFACE:${root}/src>)
target_compile_definitions(cantrip_lua PUBLIC $<BUILD_INTERFACE:LUA_USER_H="lua/config.h">)

# The reason is in src/script/CMakeLists.txt.
target_compile_options(cantrip_lua PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fno-tree-slp-vectorize>)
