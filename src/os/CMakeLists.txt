if(CANTRIP_LIBRETRO_ONLY)
  # This leaves out threads, processes and the network.
  cantrip_layer(os USES session ONLY native_clock.cpp *_file*.cpp native_path.cpp native_posix.cpp
    native_terminal.cpp native_windows.cpp system_failure.cpp)
  return()
endif()

cantrip_layer(os USES session)

find_package(Threads REQUIRED)
target_link_libraries(cantrip_os PRIVATE Threads::Threads dep::curl ${CMAKE_DL_LIBS})
# Each includes Windows' headers in its own way.
set_source_files_properties(curl_network.cpp shared_library.cpp PROPERTIES
  SKIP_UNITY_BUILD_INCLUSION ON)
