# Other people's libraries, each as a target dep::NAME.

include(${CMAKE_CURRENT_LIST_DIR}/Fetch.cmake)

# The system's C++ libraries were compiled for this machine and for its own standard library.
set(system_cxx_libraries_fit ON)
if(CMAKE_CROSSCOMPILING OR CMAKE_CXX_FLAGS MATCHES "-stdlib=")
  set(system_cxx_libraries_fit OFF)
endif()

# Makes dep::NAME for a library that is used through its headers alone. FOLDER holds them, and
# HEADER is one of them; they can be included with or without the folder's name, or if
# QUALIFIED only with it.
#
# A cross-compiler must not see the rest of this machine's headers, so it gets a copy of the folder.
function(_cantrip_header_library name)
  cmake_parse_arguments(ARG "QUALIFIED" "FOLDER;HEADER;PACKAGE" "" ${ARGN})
  string(TOUPPER CANTRIP_${name}_DIR variable)
  # Debian keeps some headers under the machine's name, which a cross-compiler does not search.
  file(GLOB by_machine /usr/include/*-linux-gnu*)
  find_path(${variable} ${ARG_HEADER} PATHS /usr/include /usr/local/include ${by_machine}
    PATH_SUFFIXES ${ARG_FOLDER} NO_CMAKE_FIND_ROOT_PATH DOC "The folder that holds ${ARG_HEADER}")
  set(folder "${${variable}}")
  if(NOT folder)
    message(FATAL_ERROR "${ARG_HEADER} was not found. Install it (on Debian or Ubuntu: "
                        "${ARG_PACKAGE}), or name its folder with -D${variable}=...")
  endif()
  if(CMAKE_CROSSCOMPILING)
    set(copy "${PROJECT_BINARY_DIR}/include/${ARG_FOLDER}")
    file(COPY "${folder}/" DESTINATION "${copy}" PATTERN SDL_config.h EXCLUDE)
    set(folder "${copy}")
  endif()
  cmake_path(GET folder PARENT_PATH parent)
  add_library(dep::${name} INTERFACE IMPORTED)
  target_include_directories(dep::${name} INTERFACE "${parent}")
  if(NOT ARG_QUALIFIED)
    target_include_directories(dep::${name} INTERFACE "${folder}")
  endif()
endfunction()

# The system's giflib if it has one, which a cross-compiler's seldom does.
function(_cantrip_giflib)
  add_library(dep::gif INTERFACE IMPORTED)
  # Linked statically where that can be had, so that the program starts sooner and needs less.
  find_library(GIF_LIBRARY NAMES libgif.a gif)
  find_package(GIF 5.1 QUIET)
  if(GIF_FOUND)
    target_link_libraries(dep::gif INTERFACE GIF::GIF)
    return()
  endif()
  cantrip_fetch(archive
    URL https://downloads.sourceforge.net/project/giflib/giflib-5.x/giflib-5.2.2.tar.gz
    SHA256 be7ffbd057cadebe2aa144542fd90c6838c6a083b5e8a9048b8ee3b66b29d5fb
    DEBIAN_SOURCE giflib OPTION CANTRIP_GIFLIB_ARCHIVE)
  file(ARCHIVE_EXTRACT INPUT "${archive}" DESTINATION "${PROJECT_BINARY_DIR}")
  set(folder "${PROJECT_BINARY_DIR}/giflib-5.2.2")
  set(sources dgif_lib.c egif_lib.c gif_err.c gif_hash.c gifalloc.c openbsd-reallocarray.c)
  list(TRANSFORM sources PREPEND "${folder}/")
  add_library(cantrip_giflib STATIC EXCLUDE_FROM_ALL ${sources})
  set_target_properties(cantrip_giflib PROPERTIES
    POSITION_INDEPENDENT_CODE ON C_VISIBILITY_PRESET hidden)
  target_include_directories(cantrip_giflib SYSTEM PUBLIC "${folder}")
  target_link_libraries(dep::gif INTERFACE cantrip_giflib)
endfunction()

# The system's static pugixml if it has one, so that the program needs nothing more to run.
function(_cantrip_pugixml)
  add_library(dep::pugixml INTERFACE IMPORTED)
  find_library(PUGIXML_LIBRARY NAMES libpugixml.a)
  find_path(PUGIXML_INCLUDE_DIR pugixml.hpp)
  if(PUGIXML_LIBRARY AND PUGIXML_INCLUDE_DIR AND system_cxx_libraries_fit)
    target_include_directories(dep::pugixml INTERFACE "${PUGIXML_INCLUDE_DIR}")
    target_link_libraries(dep::pugixml INTERFACE "${PUGIXML_LIBRARY}")
    return()
  endif()
  cantrip_fetch(archive
    URL https://github.com/zeux/pugixml/archive/refs/tags/v1.14.tar.gz
    SHA256 610f98375424b5614754a6f34a491adbddaaec074e9044577d965160ec103d2e
    DEBIAN_SOURCE pugixml OPTION CANTRIP_PUGIXML_ARCHIVE)
  file(ARCHIVE_EXTRACT INPUT "${archive}" DESTINATION "${PROJECT_BINARY_DIR}" PATTERNS */src/*)
  target_include_directories(dep::pugixml INTERFACE "${PROJECT_BINARY_DIR}/pugixml-1.14/src")
  target_compile_definitions(dep::pugixml INTERFACE PUGIXML_HEADER_ONLY PUGIXML_NO_XPATH)
endfunction()

# The system's RapidCheck if that fits, and otherwise one built from its source.
function(_cantrip_rapidcheck)
  add_library(dep::rapidcheck INTERFACE IMPORTED)
  if(system_cxx_libraries_fit)
    target_link_libraries(dep::rapidcheck INTERFACE rapidcheck)
    return()
  endif()
  cantrip_fetch(archive NAME rapidcheck_0~1048-a5724ea.orig.tar.xz
    SHA256 a56df6c2fc91ae1a49092666e8115e71801fc2976543b822a616561c8b49a4b7
    DEBIAN_SOURCE rapidcheck OPTION CANTRIP_RAPIDCHECK_ARCHIVE)
  set(folder "${PROJECT_BINARY_DIR}/rapidcheck")
  file(ARCHIVE_EXTRACT INPUT "${archive}" DESTINATION "${folder}")
  file(GLOB_RECURSE sources "${folder}/src/*.cpp")
  add_library(cantrip_rapidcheck STATIC EXCLUDE_FROM_ALL ${sources})
  set_target_properties(cantrip_rapidcheck PROPERTIES
    CXX_STANDARD 17 UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
  target_compile_options(cantrip_rapidcheck PRIVATE -O0 -w)
  target_include_directories(cantrip_rapidcheck SYSTEM PUBLIC "${folder}/include")
  target_link_libraries(dep::rapidcheck INTERFACE cantrip_rapidcheck)
endfunction()

_cantrip_header_library(stb FOLDER stb HEADER stb_image.h PACKAGE libstb-dev)

if(CANTRIP_LIBRETRO_ONLY OR (CANTRIP_LIBRETRO AND NOT CANTRIP_CORE_ONLY))
  _cantrip_header_library(libretro FOLDER libretro-common HEADER libretro.h PACKAGE retroarch-dev)
endif()

if(NOT CANTRIP_CORE_ONLY AND NOT CANTRIP_LIBRETRO_ONLY)
  # One of its headers is called locale.h, and must not hide the C library's.
  _cantrip_header_library(fmt FOLDER fmt HEADER format-inl.h PACKAGE libfmt-dev QUALIFIED)
  _cantrip_header_library(json FOLDER nlohmann HEADER json_fwd.hpp PACKAGE nlohmann-json3-dev)
  _cantrip_giflib()
  _cantrip_pugixml()
endif()

if(NOT CANTRIP_CORE_ONLY AND NOT CANTRIP_LIBRETRO_ONLY AND NOT EMSCRIPTEN)
  _cantrip_header_library(cli11 FOLDER CLI HEADER CLI.hpp PACKAGE libcli11-dev)
  # libcurl is loaded when a cart is first downloaded.
  _cantrip_header_library(curl FOLDER curl HEADER curlver.h PACKAGE libcurl4-openssl-dev QUALIFIED)
  # SDL is loaded when a window is first wanted, so headless runs start without it.
  _cantrip_header_library(sdl2 FOLDER SDL2 HEADER SDL_gamecontroller.h PACKAGE libsdl2-dev)
  target_compile_definitions(dep::sdl2 INTERFACE SDL_MAIN_HANDLED)
  if(CMAKE_CROSSCOMPILING)
    # The installed SDL_config.h describes this machine. Declarations need only standard C.
    file(CONFIGURE OUTPUT "${PROJECT_BINARY_DIR}/include/SDL2/SDL_config.h" CONTENT [[
#include "SDL_platform.h"
#define STDC_HEADERS 1
#define HAVE_STDINT_H 1
#define HAVE_STRING_H 1
]])
  endif()
endif()

if(CANTRIP_TESTS)
  _cantrip_header_library(doctest FOLDER doctest HEADER doctest.h PACKAGE doctest-dev)
  _cantrip_rapidcheck()
endif()
