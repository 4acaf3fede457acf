# Cross-compiles for 64-bit Windows. The UI Automation headers need MinGW-w64 12 or later.

set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR AMD64)

set(CMAKE_C_COMPILER x86_64-w64-mingw32-gcc)
set(CMAKE_CXX_COMPILER x86_64-w64-mingw32-g++)
set(CMAKE_RC_COMPILER x86_64-w64-mingw32-windres)

# Libraries come from CMAKE_PREFIX_PATH or the compiler, never from the build machine.
set(CMAKE_IGNORE_PREFIX_PATH / /usr /usr/local)
