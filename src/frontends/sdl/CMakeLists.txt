cantrip_layer(sdl USES studio os)
target_link_libraries(cantrip_sdl PUBLIC dep::sdl2)
