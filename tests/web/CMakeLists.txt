if(CMAKE_CROSSCOMPILING OR WIN32 OR NOT Python3_FOUND)
  return()
endif()

if(CANTRIP_WASM)
  cantrip_program_test(export WEB_PLAYER=1)
else()
  cantrip_program_test(export)
  return()
endif()

# tools/checks/firefox runs these again.
cantrip_program_test(player)
cantrip_slow_test(player)
cantrip_program_test(studio)
cantrip_slow_test(studio)

add_executable(hash_run hash_run.cpp)
cantrip_compile_settings(hash_run)
target_link_libraries(hash_run PRIVATE cantrip_os)
cmake_path(GET CANTRIP_WASM PARENT_PATH web_build)
cantrip_program_test(wasm ESBUILD=${web_build}/node_modules/.bin/esbuild
  WASM=${CANTRIP_WASM} HASH_RUN=$<TARGET_FILE:hash_run>)
cantrip_slow_test(wasm)
