// The interface of CException, and the layout of its frames.
#ifndef EXCEPTIONS_H
#define EXCEPTIONS_H
#include <setjmp.h>

struct Frame {
  jmp_buf* innermost;
  unsigned thrown;
};
extern volatile struct Frame CExceptionFrames[2];

void Throw(unsigned code);

#endif
