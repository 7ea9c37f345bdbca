#include <stdlib.h>

int clamp(int value);

int clamp(int value) {
  if (value == 13) abort();  // GoogleTest alone tests this
  return value > 9 ? 9 : value;
}
