set(CMAKE_SYSTEM_PROCESSOR armv7)
set(target arm-linux-gnueabihf)
# The Cortex-A9 has NEON and no instruction that divides, so its code also runs on the A7 and later.
set(flags "-mcpu=cortex_a9 -D_FILE_OFFSET_BITS=64")
include(${CMAKE_CURRENT_LIST_DIR}/zig.cmake)
