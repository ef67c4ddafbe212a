# A script that fails if a file in SRC/LAYER includes a header from a layer outside ALLOWED. Each
# front end counts as a layer, such as frontends/cli. A layer that may not use os must not reach the
# operating system by itself either.
cmake_minimum_required(VERSION 3.22)

set(system_headers "filesystem|fstream|iostream|cstdio|cerrno|ctime|csignal|thread|future")
# Any other header whose name ends in .h is taken to belong to a system, as unistd.h and SDL.h do.
set(portable_c_headers
  "std(bool|def|int)|arm_neon|wasm_simd128|[a-z]+intrin|l(do|func|gc|object|state|string|table)|stb_.*|gif_lib|fmt/.*")
set(system_names "(steady|system|high_resolution)_clock|random_device|getenv")

file(GLOB_RECURSE files "${SRC}/${LAYER}/*.cpp" "${SRC}/${LAYER}/*.h")
foreach(file IN LISTS files)
  file(STRINGS "${file}" lines REGEX "^ *# *include|${system_names}")
  foreach(line IN LISTS lines)
    if(line MATCHES "include *[\"<](frontends/[^/\">]+|[^/\">]+)/[^\">]*[\">]")
      set(folder ${CMAKE_MATCH_1})
      if(IS_DIRECTORY "${SRC}/${folder}" AND NOT folder IN_LIST ALLOWED)
        list(JOIN ALLOWED ", " names)
        message(SEND_ERROR "${file}: ${line}\nThe layer ${LAYER} may use only: ${names}.")
      endif()
    endif()
    if(NOT "os" IN_LIST ALLOWED AND (line MATCHES "<(${system_headers})>|${system_names}"
        OR (line MATCHES "<.*\\.h>|SDL" AND NOT line MATCHES "<(${portable_c_headers})\\.h>")))
      message(SEND_ERROR "${file}: ${line}\nThe layer ${LAYER} may not use the operating system.")
    endif()
  endforeach()
endforeach()
