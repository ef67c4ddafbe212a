cantrip_layer(session USES console)
target_link_libraries(cantrip_session PUBLIC dep::fmt PRIVATE dep::gif dep::json dep::pugixml)
# It configures {fmt} before it includes it.
set_source_files_properties(format_text.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
