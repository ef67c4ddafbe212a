# One folder for each way in.
add_subdirectory(sdl)
add_subdirectory(cli)
if(CANTRIP_LIBRETRO)
  add_subdirectory(libretro)
endif()
