// system_calls.cpp: what GoogleTest calls, and the C library of a board lacks. The firmware's own wins.
#include <stddef.h>

// The library stops at its start unless it learns the working folder.
extern "C" __attribute__((weak, used)) char* getcwd(char* path, size_t size) {
  if (size < 2) return nullptr;
  path[0] = '/';
  path[1] = 0;
  return path;
}

extern "C" __attribute__((weak, used)) int mkdir() { return -1; }
