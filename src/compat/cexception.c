/* cexception.c: Throw. Unlike the rest of this folder it is compiled with the project's flags, which
 * configure it. */
#include "CException.h"

volatile CEXCEPTION_FRAME_T CExceptionFrames[CEXCEPTION_NUM_ID];

void Throw(CEXCEPTION_T exception) {
  volatile CEXCEPTION_FRAME_T* const frame = &CExceptionFrames[CEXCEPTION_GET_ID];
  frame->Exception = exception;
  if (frame->pFrame != 0) longjmp(*frame->pFrame, 1);
  CEXCEPTION_NO_CATCH_HANDLER(exception);
}
