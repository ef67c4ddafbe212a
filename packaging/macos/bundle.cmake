# cantrip.app, which holds a second copy of the program, so that it can be moved by itself.

set(contents cantrip.app/Contents)
configure_file(${CMAKE_CURRENT_LIST_DIR}/Info.plist.in Info.plist @ONLY)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/Info.plist DESTINATION ${contents})
install(TARGETS cantrip RUNTIME DESTINATION ${contents}/MacOS)
install(FILES ${CMAKE_CURRENT_LIST_DIR}/cantrip.icns licences.txt DESTINATION ${contents}/Resources)

if(sdl_runtime)
  file(REAL_PATH ${sdl_runtime} library)
  foreach(folder ${contents}/MacOS ${CMAKE_INSTALL_BINDIR})
    install(FILES ${library} DESTINATION ${folder} RENAME libSDL2-2.0.0.dylib)
  endforeach()
endif()
