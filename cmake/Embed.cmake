# cantrip_embed(cantrip_LAYER NAME BASE_DIR FILE...) compiles files into that target. It defines
#   namespace cantrip::LAYER { EmbeddedFiles NAME(); }
# which the code that uses it declares. Files are named by their path under BASE_DIR. A target that
# is not a layer sets its property CANTRIP_NAMESPACE.
function(cantrip_embed target name base)
  set(output ${CMAKE_CURRENT_BINARY_DIR}/${name}.cpp)
  get_target_property(layer ${target} CANTRIP_NAMESPACE)
  if(NOT layer)
    string(REPLACE cantrip_ "" layer ${target})
  endif()
  add_custom_command(OUTPUT ${output}
    COMMAND ${CMAKE_COMMAND} -DLAYER=${layer} -DNAME=${name}
            -DBASE=${base} "-DFILES=${ARGN}" -DOUTPUT=${output}
            -P ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
    DEPENDS ${ARGN} ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
    COMMENT "Embedding ${name}" VERBATIM)
  cantrip_make_first(${target} ${name} ${output})
  target_sources(${target} PRIVATE ${output})
  set_source_files_properties(${output} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endfunction()

if(CMAKE_SCRIPT_MODE_FILE)
  set(entries "")
  list(LENGTH FILES count)
  foreach(file IN LISTS FILES)
    file(RELATIVE_PATH path ${BASE} ${file})
    file(SIZE ${file} size)
    file(READ ${file} bytes HEX)
    string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${bytes}")
    string(APPEND entries "      {\"${path}\", {\"${bytes}\", ${size}}},\n")
  endforeach()
  file(WRITE ${OUTPUT} "#include <array>

#include \"base/embedded.h\"

namespace cantrip::${LAYER} {
EmbeddedFiles ${NAME}() {
  static constexpr std::array<EmbeddedFile, ${count}> files = {{\n${entries}  }};
  return EmbeddedFiles{files};
}
}  // namespace cantrip::${LAYER}
")
endif()
