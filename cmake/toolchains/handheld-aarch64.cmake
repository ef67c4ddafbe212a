set(CMAKE_SYSTEM_PROCESSOR aarch64)
set(target aarch64-linux-gnu)
set(flags -mcpu=baseline)
include(${CMAKE_CURRENT_LIST_DIR}/zig.cmake)
