cantrip_layer(session USES console os)
target_link_libraries(cantrip_session PRIVATE dep::gif dep::json dep::pugixml)
