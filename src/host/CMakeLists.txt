cantrip_layer(host USES console)
target_link_libraries(cantrip_host PRIVATE dep::gif dep::json dep::pugixml)
