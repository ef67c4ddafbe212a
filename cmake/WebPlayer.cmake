# cantrip_web_player, the library that holds what `cantrip export` needs for a web page: the page
# itself and, if Emscripten is there, the core as WebAssembly.

string(COMPARE EQUAL "${CMAKE_BUILD_TYPE}" Release for_users)
option(CANTRIP_WEB "Build the web player if Emscripten is there" ${for_users})

set(folder ${PROJECT_BINARY_DIR}/web)
set(files ${folder}/page.html)
file(GLOB page CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/frontends/web/page/*)
set(licences ${PROJECT_SOURCE_DIR}/packaging/licences.txt)
add_custom_command(OUTPUT ${folder}/page.html
  COMMAND ${CMAKE_COMMAND} -DPAGE=${PROJECT_SOURCE_DIR}/src/frontends/web/page
          -DLICENCES=${licences} -DOUTPUT=${folder}/page.html
          -P ${CMAKE_CURRENT_LIST_DIR}/JoinPage.cmake
  DEPENDS ${page} ${licences} ${CMAKE_CURRENT_LIST_DIR}/JoinPage.cmake
  COMMENT "Joining the web player's page" VERBATIM)

add_library(cantrip_web_player STATIC)
cantrip_compile_settings(cantrip_web_player)
set_target_properties(cantrip_web_player PROPERTIES CANTRIP_NAMESPACE devtools)

find_program(CANTRIP_EMCMAKE emcmake)
if(CANTRIP_WEB AND CANTRIP_EMCMAKE)
  set(CANTRIP_WASM ${folder}/module/cantrip.wasm CACHE INTERNAL "")
  cantrip_fetch_lua(lua)
  include(ExternalProject)
  # Flags are given in full, so that those meant for this machine's compiler stay out. Warnings
  # are left to the native build.
  ExternalProject_Add(cantrip_wasm
    SOURCE_DIR ${PROJECT_SOURCE_DIR} BINARY_DIR ${folder}/module PREFIX ${folder}/steps
    CONFIGURE_COMMAND ${CANTRIP_EMCMAKE} ${CMAKE_COMMAND} -S <SOURCE_DIR> -G ${CMAKE_GENERATOR}
      --log-level=WARNING -DCMAKE_BUILD_TYPE=Web -DCMAKE_C_FLAGS=-O2 -DCMAKE_EXE_LINKER_FLAGS=
      "-DCMAKE_CXX_FLAGS=-O2 -DNDEBUG -fno-exceptions -w" -DCANTRIP_CORE_ONLY=ON
      -DCANTRIP_LUA_ARCHIVE=${lua} -DCANTRIP_STB_DIR=${CANTRIP_STB_DIR}
    BUILD_COMMAND ${CMAKE_COMMAND} --build . --target cantrip_web
    BUILD_ALWAYS ON BUILD_BYPRODUCTS ${CANTRIP_WASM} INSTALL_COMMAND "")
  file(CONFIGURE OUTPUT ${folder}/compress.cmake CONTENT [[
file(ARCHIVE_CREATE OUTPUT "@folder@/cantrip.wasm.gz" PATHS "@CANTRIP_WASM@"
  FORMAT raw COMPRESSION GZip COMPRESSION_LEVEL 9)
]] @ONLY)
  add_custom_command(OUTPUT ${folder}/cantrip.wasm.gz
    COMMAND ${CMAKE_COMMAND} -P ${folder}/compress.cmake
    DEPENDS cantrip_wasm ${CANTRIP_WASM} VERBATIM)
  list(APPEND files ${folder}/cantrip.wasm.gz)
else()
  unset(CANTRIP_WASM CACHE)
endif()

cantrip_embed(cantrip_web_player web_player_files ${folder} ${files})
