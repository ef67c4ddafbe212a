# Built only by Emscripten, which cmake/WebPlayer.cmake runs.

# A module stands alone: its page brings a script of its own instead of Emscripten's.
function(cantrip_web_module target name)
  add_executable(${target} ${ARGN})
  cantrip_compile_settings(${target})
  set_target_properties(${target} PROPERTIES
    OUTPUT_NAME ${name} SUFFIX .wasm RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
  target_link_options(${target} PRIVATE --no-entry -sALLOW_MEMORY_GROWTH -sTOTAL_STACK=2MB
    -sERROR_ON_UNDEFINED_SYMBOLS=0 -sWARN_ON_UNDEFINED_SYMBOLS=0)
endfunction()

# The player shares the window's key bindings, pacing and resampling. It is linked without the rest
# of their layer, so that no more of it can get into a game.
set(studio ${PROJECT_SOURCE_DIR}/src/studio)
file(GLOB sources CONFIGURE_DEPENDS shared/*.cpp player/*.cpp ${studio}/input/*.cpp)
cantrip_web_module(cantrip_web cantrip ${sources}
  ${studio}/pacer.cpp ${studio}/settings/player_settings.cpp ${studio}/sound/resampler.cpp)
target_link_libraries(cantrip_web PRIVATE cantrip_console)
set_target_properties(cantrip_web PROPERTIES CANTRIP_NAMESPACE studio)
cantrip_embed(cantrip_web default_settings_files ${studio}/settings
  ${studio}/settings/default_settings.txt)

file(GLOB sources CONFIGURE_DEPENDS shared/*.cpp studio/*.cpp)
cantrip_web_module(cantrip_web_studio studio ${sources})
target_link_libraries(cantrip_web_studio PRIVATE cantrip_studio dep::json)
cantrip_check_includes(cantrip_web_studio studio)

# The packages are installed in the build folder, so that building leaves the source as it is.
set(page ${CMAKE_CURRENT_SOURCE_DIR}/page)
set(packages ${PROJECT_BINARY_DIR}/node_modules)
set(builder ${PROJECT_BINARY_DIR}/build_page.mjs)
find_program(NPM_PROGRAM npm REQUIRED)
find_program(NODE_PROGRAM node REQUIRED)
add_custom_command(OUTPUT ${packages}/.package-lock.json
  COMMAND ${CMAKE_COMMAND} -E copy ${page}/package.json ${page}/package-lock.json .
  COMMAND ${NPM_PROGRAM} ci --silent --no-audit --no-fund --no-update-notifier --ignore-scripts
  DEPENDS ${page}/package-lock.json WORKING_DIRECTORY ${PROJECT_BINARY_DIR}
  COMMENT "Installing the pages' packages" VERBATIM)
add_custom_command(OUTPUT ${builder}
  COMMAND ${packages}/.bin/esbuild ${page}/build.ts --log-level=warning --outfile=${builder}
  DEPENDS ${packages}/.package-lock.json ${page}/build.ts VERBATIM)
add_custom_target(cantrip_page_builder DEPENDS ${builder})

# cantrip_web_page(TARGET PAGE MODULE_TARGET OUTPUT [FILES made...] [DEPENDS file...]) runs
# page/build.ts. FILES are needed if OUTPUT is a folder.
function(cantrip_web_page target name module output)
  cmake_parse_arguments(ARG "" "" "FILES;DEPENDS" ${ARGN})
  if(NOT ARG_FILES)
    set(ARG_FILES ${output})
  endif()
  file(GLOB inputs CONFIGURE_DEPENDS ${page}/shared/* ${page}/${name}/*)
  add_custom_command(OUTPUT ${ARG_FILES}
    COMMAND ${CMAKE_COMMAND} -E env NODE_PATH=${packages} ${NODE_PROGRAM} ${builder}
      ${name} $<TARGET_FILE:${module}> ${output}
    DEPENDS cantrip_page_builder ${builder} ${module} ${inputs} ${ARG_DEPENDS}
      ${PROJECT_SOURCE_DIR}/packaging/licences.txt
    WORKING_DIRECTORY ${page} COMMENT "Bundling the ${name}'s page" VERBATIM)
  add_custom_target(${target} DEPENDS ${ARG_FILES})
endfunction()

set(files page.html game.js licences.html cantrip.wasm.gz)
list(TRANSFORM files PREPEND ${PROJECT_BINARY_DIR}/player/)
cantrip_web_page(cantrip_player_files player cantrip_web ${PROJECT_BINARY_DIR}/player FILES ${files})
cantrip_web_page(cantrip_studio_page studio cantrip_web_studio ${PROJECT_BINARY_DIR}/studio.html
  DEPENDS ${PROJECT_SOURCE_DIR}/docs/tutorial.md)
