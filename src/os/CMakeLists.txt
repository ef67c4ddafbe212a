cantrip_layer(os USES session)

find_package(Threads REQUIRED)
target_link_libraries(cantrip_os PRIVATE Threads::Threads)
