// The least that GoogleTest needs to link for a board without Manx.
#include <gtest/gtest.h>

extern "C" {
void* __dso_handle;
void _fini() {}
int mkdir(const char* /*path*/, mode_t /*mode*/) { return -1; }
char* getcwd(char* path, size_t /*size*/) { return strcpy(path, "/"); }
}

int main() {
  testing::InitGoogleTest();
  return RUN_ALL_TESTS();
}
