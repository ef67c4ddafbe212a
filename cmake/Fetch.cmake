include_guard(GLOBAL)

# Where downloads are kept, so that a new build folder needs no network.
function(_cantrip_cache_dir out)
  if(NOT "$ENV{XDG_CACHE_HOME}" STREQUAL "")
    set(base "$ENV{XDG_CACHE_HOME}")
  elseif(NOT "$ENV{LOCALAPPDATA}" STREQUAL "")
    set(base "$ENV{LOCALAPPDATA}")
  else()
    set(base "$ENV{HOME}/.cache")
  endif()
  file(TO_CMAKE_PATH "${base}/cantrip" dir)
  execute_process(COMMAND ${CMAKE_COMMAND} -E make_directory "${dir}" ERROR_QUIET)
  execute_process(COMMAND ${CMAKE_COMMAND} -E touch "${dir}/." RESULT_VARIABLE read_only ERROR_QUIET)
  if(read_only)
    set(dir "${CMAKE_BINARY_DIR}")
  endif()
  set(${out} "${dir}" PARENT_SCOPE)
endfunction()

function(_cantrip_has_hash out file sha256)
  set(actual "")
  if(EXISTS "${file}" AND NOT IS_DIRECTORY "${file}")
    file(SHA256 "${file}" actual)
  endif()
  string(COMPARE EQUAL "${actual}" "${sha256}" same)
  set(${out} ${same} PARENT_SCOPE)
endfunction()

# The address from which this machine gets Debian itself; empty on other systems.
function(_cantrip_debian_mirror out)
  set(${out} "" PARENT_SCOPE)
  cmake_host_system_information(RESULT id QUERY DISTRIB_ID)
  cmake_host_system_information(RESULT release QUERY DISTRIB_VERSION_CODENAME)
  if(NOT id STREQUAL "debian")
    return()
  endif()
  # apt reads both formats of its sources lists for us.
  execute_process(
    COMMAND apt-get indextargets --no-release-info --format "$(REPO_URI)"
            "Release: ${release}" "Component: main" "Identifier: Packages"
    OUTPUT_VARIABLE mirrors ERROR_QUIET)
  string(REGEX MATCH "^[^\n]+" mirror "${mirrors}")
  set(${out} "${mirror}" PARENT_SCOPE)
endfunction()

# Takes the upstream archive from a source package of Debian 13. apt is pointed at lists and caches
# of its own in `scratch`, so this needs no privileges and changes nothing on the system.
function(_cantrip_fetch_from_debian package scratch destination)
  _cantrip_debian_mirror(mirror)
  if(NOT mirror)
    return()
  endif()
  file(MAKE_DIRECTORY "${scratch}/lists/partial" "${scratch}/cache" "${scratch}/parts")
  # An older Debian may lack the signing key; the archive's own hash is what we trust.
  file(WRITE "${scratch}/sources.list" "deb-src [trusted=yes] ${mirror} trixie main\n")
  set(apt apt-get -qq
    -o "Dir::Etc::SourceList=${scratch}/sources.list" -o "Dir::Etc::SourceParts=${scratch}/parts"
    -o "Dir::State::Lists=${scratch}/lists" -o "Dir::Cache=${scratch}/cache"
    -o Acquire::Retries=3 -o Acquire::http::Timeout=20)
  execute_process(COMMAND ${apt} update TIMEOUT 180 OUTPUT_QUIET ERROR_QUIET)
  execute_process(COMMAND ${apt} source --download-only ${package}
    WORKING_DIRECTORY "${scratch}" TIMEOUT 180 OUTPUT_QUIET ERROR_QUIET)
  file(GLOB upstream "${scratch}/${package}_*.orig.tar.?z")
  if(upstream)
    file(RENAME "${upstream}" "${destination}")
  endif()
endfunction()

# cantrip_fetch(OUT_VAR [URL url | NAME name] SHA256 hash DEBIAN_SOURCE package OPTION variable) sets
# OUT_VAR to the path of a source archive whose hash has been checked. That is the file which the
# option names, or else it comes from the cache, from Debian or from the URL. An archive that Debian
# has repacked has a NAME and no URL.
function(cantrip_fetch out)
  cmake_parse_arguments(ARG "" "URL;NAME;SHA256;DEBIAN_SOURCE;OPTION" "" ${ARGN})
  if(ARG_URL)
    cmake_path(GET ARG_URL FILENAME name)
    set(origin "${ARG_URL}")
  else()
    set(name "${ARG_NAME}")
    set(origin "${name} of Debian 13's source package ${ARG_DEBIAN_SOURCE}")
  endif()
  set(${ARG_OPTION} "" CACHE FILEPATH "A copy of ${name}, for builds with no network")

  set(archive "${${ARG_OPTION}}")
  if(archive)
    _cantrip_has_hash(found "${archive}" ${ARG_SHA256})
    if(NOT found)
      message(FATAL_ERROR "${ARG_OPTION} names ${archive}, which is missing or is not a copy of "
                          "${origin} (SHA-256 ${ARG_SHA256}).")
    endif()
  else()
    _cantrip_cache_dir(cache)
    set(archive "${cache}/${name}")
    _cantrip_has_hash(found "${archive}" ${ARG_SHA256})
  endif()
  set(${out} "${archive}" PARENT_SCOPE)
  if(found)
    return()
  endif()

  # Each configure downloads into a folder of its own and renames, so several can run at once.
  message(STATUS "Fetching ${name}")
  string(SHA1 build_id "${CMAKE_BINARY_DIR}")
  set(scratch "${cache}/download-${build_id}")
  set(download "${scratch}/${name}")
  _cantrip_fetch_from_debian(${ARG_DEBIAN_SOURCE} "${scratch}" "${download}")
  _cantrip_has_hash(found "${download}" ${ARG_SHA256})
  if(ARG_URL AND NOT found)
    file(DOWNLOAD ${ARG_URL} "${download}" TIMEOUT 30 STATUS ignored)
    _cantrip_has_hash(found "${download}" ${ARG_SHA256})
  endif()
  if(found)
    file(RENAME "${download}" "${archive}")
  endif()
  file(REMOVE_RECURSE "${scratch}")
  if(NOT found)
    message(FATAL_ERROR "${name} could not be fetched. Download ${origin} and configure again "
                        "with -D${ARG_OPTION}=/path/to/${name}")
  endif()
endfunction()
