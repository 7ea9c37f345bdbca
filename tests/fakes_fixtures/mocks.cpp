#include <manx/mock.h>

#include "mocks.inc"
