/* CException.h: Try, Catch and Throw with CException's interface, for a project that had it from Ceedling.
 *
 * The guard and the frames' names are CException's own, so that a project's copy can stand in for this one.
 */
#ifndef _CEXCEPTION_H
#define _CEXCEPTION_H
#pragma GCC system_header
#include <setjmp.h>

#ifdef CEXCEPTION_USE_CONFIG_FILE
#include "CExceptionConfig.h"
#endif

#ifndef CEXCEPTION_T
#define CEXCEPTION_T unsigned int
#endif
#ifndef CEXCEPTION_NONE
#define CEXCEPTION_NONE 0x5a5a5a5a
#endif
#ifndef CEXCEPTION_NUM_ID
#define CEXCEPTION_NUM_ID 1
#endif
#ifndef CEXCEPTION_GET_ID
#define CEXCEPTION_GET_ID 0
#endif
#ifndef CEXCEPTION_NO_CATCH_HANDLER
#define CEXCEPTION_NO_CATCH_HANDLER(id)
#endif
#ifndef CEXCEPTION_HOOK_START_TRY
#define CEXCEPTION_HOOK_START_TRY
#endif
#ifndef CEXCEPTION_HOOK_HAPPY_TRY
#define CEXCEPTION_HOOK_HAPPY_TRY
#endif
#ifndef CEXCEPTION_HOOK_START_CATCH
#define CEXCEPTION_HOOK_START_CATCH
#endif
#ifndef CEXCEPTION_HOOK_AFTER_TRY
#define CEXCEPTION_HOOK_AFTER_TRY
#endif

/* One for each task: its innermost Try, and what was last thrown. */
typedef struct {
  jmp_buf* pFrame;
  volatile CEXCEPTION_T Exception;
} CEXCEPTION_FRAME_T;
extern volatile CEXCEPTION_FRAME_T CExceptionFrames[];

void Throw(CEXCEPTION_T exception);
#define ExitTry() Throw(CEXCEPTION_NONE)

/* Hooks may name MY_ID. */
#define Try                                                     \
  {                                                             \
    const unsigned MY_ID = CEXCEPTION_GET_ID;                   \
    jmp_buf* const manx_outer = CExceptionFrames[MY_ID].pFrame; \
    jmp_buf manx_inner;                                         \
    CExceptionFrames[MY_ID].Exception = CEXCEPTION_NONE;        \
    CExceptionFrames[MY_ID].pFrame = &manx_inner;               \
    CEXCEPTION_HOOK_START_TRY;                                  \
    if (!setjmp(manx_inner)) {
#define Catch(caught)                                             \
  CExceptionFrames[MY_ID].Exception = CEXCEPTION_NONE;            \
  CEXCEPTION_HOOK_HAPPY_TRY;                                      \
  }                                                               \
  else {                                                          \
    (void)((caught) = CExceptionFrames[MY_ID].Exception, caught); \
    CEXCEPTION_HOOK_START_CATCH;                                  \
  }                                                               \
  CExceptionFrames[MY_ID].pFrame = manx_outer;                    \
  CEXCEPTION_HOOK_AFTER_TRY;                                      \
  }                                                               \
  if (CExceptionFrames[CEXCEPTION_GET_ID].Exception != CEXCEPTION_NONE)

#endif
