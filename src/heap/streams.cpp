// streams.cpp: an open file or folder holds the library's memory, so it counts as a block until it is closed.
//
// results.cpp wraps fclose.
#include <stdio.h>

#include "ledger.hpp"

using namespace manx::heap;

// The size of a DIR is the library's secret, so every stream counts as one FILE.
#define MANX_WRAP_OPEN(name, parameters, ...)                                            \
  extern "C" void* __real_##name parameters;                                             \
  MANX_OTHER_ALLOCATOR void* __wrap_##name parameters {                                  \
    return adopt(__real_##name(__VA_ARGS__), sizeof(FILE), __builtin_return_address(0)); \
  }
MANX_WRAP_OPEN(fopen, (const char* path, const char* mode), path, mode)
MANX_WRAP_OPEN(fopen64, (const char* path, const char* mode), path, mode)
MANX_WRAP_OPEN(fdopen, (int descriptor, const char* mode), descriptor, mode)
MANX_WRAP_OPEN(fmemopen, (void* buffer, size_t size, const char* mode), buffer, size, mode)
MANX_WRAP_OPEN(tmpfile, (), )
MANX_WRAP_OPEN(tmpfile64, (), )
MANX_WRAP_OPEN(popen, (const char* command, const char* mode), command, mode)
MANX_WRAP_OPEN(opendir, (const char* path), path)
MANX_WRAP_OPEN(fdopendir, (int descriptor), descriptor)

#define MANX_WRAP_CLOSE(name)                            \
  extern "C" int __real_##name(void* stream);            \
  MANX_OTHER_ALLOCATOR int __wrap_##name(void* stream) { \
    strike_out(stream);                                  \
    return __real_##name(stream);                        \
  }
MANX_WRAP_CLOSE(pclose)
MANX_WRAP_CLOSE(closedir)
