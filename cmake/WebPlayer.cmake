# cantrip_web_player, the library that holds the files which `cantrip export` makes a web page from.
# Without Emscripten and npm it holds none. With them, cantrip_studio_page makes studio.html too.

string(COMPARE EQUAL "${CMAKE_BUILD_TYPE}" Release for_users)
option(CANTRIP_WEB "Build the web player if Emscripten and npm are there" ${for_users})

add_library(cantrip_web_player STATIC)
cantrip_compile_settings(cantrip_web_player)
set_target_properties(cantrip_web_player PROPERTIES CANTRIP_NAMESPACE devtools)

set(web_build ${PROJECT_BINARY_DIR}/web)
if(EMSCRIPTEN)
  set(web_build ${PROJECT_BINARY_DIR})
endif()
set(files page.html game.js licences.html cantrip.wasm.gz)
list(TRANSFORM files PREPEND ${web_build}/player/)

find_program(CANTRIP_EMCMAKE emcmake)
find_program(NPM_PROGRAM npm)
unset(CANTRIP_WASM CACHE)
if(EMSCRIPTEN)
  set(maker cantrip_player_files)
elseif(CANTRIP_WEB AND CANTRIP_EMCMAKE AND NPM_PROGRAM)
  set(maker cantrip_wasm)
  set(CANTRIP_WASM ${web_build}/cantrip.wasm CACHE INTERNAL "")
  cantrip_fetch_lua(lua)
  include(ExternalProject)
  # Flags are given in full, so that those meant for this machine's compiler stay out. Warnings
  # are left to the native build.
  ExternalProject_Add(cantrip_wasm
    SOURCE_DIR ${PROJECT_SOURCE_DIR} BINARY_DIR ${web_build} PREFIX ${PROJECT_BINARY_DIR}/web_steps
    CONFIGURE_COMMAND ${CANTRIP_EMCMAKE} ${CMAKE_COMMAND} -S <SOURCE_DIR> -G ${CMAKE_GENERATOR}
      --log-level=WARNING -DCMAKE_BUILD_TYPE=Web -DCMAKE_C_FLAGS=-O2 -DCMAKE_EXE_LINKER_FLAGS=
      "-DCMAKE_CXX_FLAGS=-O2 -msimd128 -DNDEBUG -fno-exceptions -w"
      -DCANTRIP_TESTS=OFF -DCANTRIP_LIBRETRO=OFF
      -DCANTRIP_LUA_ARCHIVE=${lua} -DCANTRIP_STB_DIR=${CANTRIP_STB_DIR}
      -DCANTRIP_FMT_DIR=${CANTRIP_FMT_DIR} -DCANTRIP_JSON_DIR=${CANTRIP_JSON_DIR}
      --no-warn-unused-cli
    BUILD_COMMAND ${CMAKE_COMMAND} --build . --target cantrip_player_files
    BUILD_ALWAYS ON BUILD_BYPRODUCTS ${files} INSTALL_COMMAND "")
  add_custom_target(cantrip_studio_page ALL
    COMMAND ${CMAKE_COMMAND} --build ${web_build} --target cantrip_studio_page
    COMMAND ${CMAKE_COMMAND} -E copy_if_different ${web_build}/studio.html ${PROJECT_BINARY_DIR}
    COMMENT "Building the studio's page" VERBATIM)
  add_dependencies(cantrip_studio_page cantrip_wasm)
else()
  set(files "")
endif()

cantrip_embed(cantrip_web_player web_player_files ${web_build}/player ${files})
if(files)
  add_dependencies(cantrip_web_player_web_player_files ${maker})
endif()
