// A shared library that ends the process as a shared gMock does when it finds a leaked mock.
#include <stdio.h>
#include <unistd.h>

static int has_leaked;

void leak_in_library(void) { has_leaked = 1; }

__attribute__((destructor)) static void check_leaks(void) {
  if (!has_leaked) return;
  fputs("the library found a leak\n", stderr);
  _exit(1);
}
