// The tests run as the second of two tasks.
#include "exceptions.h"

volatile struct Frame CExceptionFrames[2];

void Throw(unsigned code) {
  CExceptionFrames[1].thrown = code;
  if (CExceptionFrames[1].innermost) longjmp(*CExceptionFrames[1].innermost, 1);
}
