#include <stdio.h>

void store(int is_damaged);
int ignored(int value);
int is_ready(void);
int release(void);

void store(int is_damaged) {
  if (is_damaged) fclose(fopen("damage", "w"));
}

int ignored(int value) { return value + 2; }

int is_ready(void) { return 1; }

int release(void) {
#ifndef __clang__
  return 12;
#else
  return 19;
#endif
}
