// system_calls.cpp: what these libraries call, and the C library of a board lacks. The firmware's own wins.
#include <stddef.h>

// GoogleTest stops at its start unless it learns the working folder.
extern "C" __attribute__((weak, used)) char* getcwd(char* path, size_t size) {
  if (size < 2) return nullptr;
  path[0] = '/';
  path[1] = 0;
  return path;
}

extern "C" __attribute__((weak, used)) int mkdir() { return -1; }

// CppUTest's own CMake takes the declaration for a sign that there are processes.
extern "C" __attribute__((weak, used)) int waitpid() { return -1; }
