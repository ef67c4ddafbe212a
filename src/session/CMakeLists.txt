if(CANTRIP_LIBRETRO_ONLY)
  # This is FileHost and what it uses, none of which needs another library.
  cantrip_layer(session USES console ONLY platform/*.cpp backups.cpp cart_container.cpp
    cart_files.cpp cart_library.cpp cartdata_store.cpp data_folder.cpp file_host.cpp
    overlay_folder.cpp sandbox.cpp)
  target_compile_definitions(cantrip_session PUBLIC CANTRIP_LIBRETRO_ONLY)
  return()
endif()

cantrip_layer(session USES console)
target_link_libraries(cantrip_session PUBLIC dep::fmt PRIVATE dep::gif dep::json dep::pugixml)
# It configures {fmt} before it includes it.
set_source_files_properties(format_text.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
