# Makes a shared library export only the C functions whose names begin with PREFIX. Hidden
# visibility is not enough, since the standard library marks its templates as visible.
function(cantrip_export_only target prefix)
  set(list ${CMAKE_CURRENT_BINARY_DIR}/${target}.exports)
  if(APPLE)
    file(CONFIGURE OUTPUT ${list} CONTENT "_${prefix}*\n")
    target_link_options(${target} PRIVATE LINKER:-exported_symbols_list,${list})
  elseif(NOT WIN32)
    file(CONFIGURE OUTPUT ${list} CONTENT "{ global: ${prefix}*; local: *; };\n")
    target_link_options(${target} PRIVATE LINKER:--version-script,${list} LINKER:--gc-sections)
    # A sanitizer's functions are the program's to supply.
    if(NOT CANTRIP_SANITIZE)
      target_link_options(${target} PRIVATE LINKER:--no-undefined)
    endif()
  endif()
endfunction()
