# The settings that all of cantrip's own C++ is compiled with.
function(cantrip_compile_settings target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  set_target_properties(${target} PROPERTIES
    CXX_EXTENSIONS OFF POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden)
  target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/src>)
  target_compile_options(${target} PRIVATE
    -Wall -Wextra -Wshadow -Wconversion -Wno-sign-conversion $<$<COMPILE_LANGUAGE:CXX>:-Wnon-virtual-dtor>
    -Wno-missing-field-initializers $<$<BOOL:${CANTRIP_WERROR}>:-Werror>)
  cantrip_compile_as_one(${target})
endfunction()

# Makes the output of a custom command before TARGET is compiled. If TARGET alone had the command, it
# would wait for every library that TARGET links to, and the layers would compile one at a time.
function(cantrip_make_first target name output)
  add_custom_target(${target}_${name} DEPENDS ${output})
  add_dependencies(${target} ${target}_${name})
endfunction()

# cantrip_check_includes(TARGET layer...) fails TARGET's build if a file in the current folder
# includes a header from any layer but those named and the ones that they use. Linking rejects a
# call into the wrong layer, but not a use of its types or inline functions.
function(cantrip_check_includes target)
  file(RELATIVE_PATH folder ${PROJECT_SOURCE_DIR}/src ${CMAKE_CURRENT_SOURCE_DIR})
  set(allowed ${folder})
  foreach(layer IN LISTS ARGN)
    get_target_property(further cantrip_${layer} CANTRIP_ALLOWED_FOLDERS)
    list(APPEND allowed ${further})
  endforeach()
  list(REMOVE_DUPLICATES allowed)
  set_target_properties(${target} PROPERTIES CANTRIP_ALLOWED_FOLDERS "${allowed}")
  file(GLOB_RECURSE files CONFIGURE_DEPENDS *.cpp *.h)
  set(script ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/CheckIncludes.cmake)
  add_custom_command(OUTPUT includes.checked
    COMMAND ${CMAKE_COMMAND} -DLAYER=${folder} "-DALLOWED=${allowed}"
            -DSRC=${PROJECT_SOURCE_DIR}/src -P ${script}
    COMMAND ${CMAKE_COMMAND} -E touch includes.checked
    DEPENDS ${files} ${script}
    COMMENT "Checking the includes of ${folder}" VERBATIM)
  cantrip_make_first(${target} includes includes.checked)
endfunction()

# cantrip_layer(NAME [USES layer...] [ONLY pattern...]) makes the library cantrip_NAME from the
# current folder, or from those of its files that match a pattern.
function(cantrip_layer name)
  cmake_parse_arguments(ARG "" "" "USES;ONLY" ${ARGN})
  if(NOT ARG_ONLY)
    set(ARG_ONLY *.cpp)
  endif()
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${ARG_ONLY})
  add_library(cantrip_${name} STATIC ${sources})
  cantrip_compile_settings(cantrip_${name})
  cantrip_check_includes(cantrip_${name} ${ARG_USES})
  list(TRANSFORM ARG_USES PREPEND cantrip_)
  target_link_libraries(cantrip_${name} PUBLIC ${ARG_USES})
endfunction()
