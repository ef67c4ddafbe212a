# What the toolchains for handhelds have in common, given `target` and `flags`. zig is a Clang that
# links its C++ library statically, and can link for any release of glibc.
set(CMAKE_SYSTEM_NAME Linux)
set(glibc 2.17)
find_program(CANTRIP_ZIG zig REQUIRED)
set(CMAKE_C_COMPILER ${CANTRIP_ZIG} cc)
set(CMAKE_CXX_COMPILER ${CANTRIP_ZIG} c++)
foreach(language C CXX)
  set(CMAKE_${language}_FLAGS_INIT "-target ${target}.${glibc} ${flags} -g0")
  set(CMAKE_${language}_ARCHIVE_CREATE "\"${CANTRIP_ZIG}\" ar qcs <TARGET> <OBJECTS>")
  set(CMAKE_${language}_ARCHIVE_FINISH "")
endforeach()
set(CMAKE_MODULE_LINKER_FLAGS_INIT -s)
# zig's linker refuses the option with which newer releases of CMake ask it for dependencies.
set(CMAKE_LINK_DEPENDS_USE_LINKER OFF)
set(CMAKE_FIND_ROOT_PATH_MODE_LIBRARY ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_PACKAGE ONLY)
# CMake's trial builds would otherwise have zig compile its libraries again, for debugging.
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
