/* unity_memory.h: Unity's memory add-on, which finds leaks and overruns, and makes allocations fail. */
#ifndef UNITY_MEMORY_OVERRIDES_H_
#define UNITY_MEMORY_OVERRIDES_H_
#pragma GCC system_header
#include <manx/detail/records.h>
#include <stdlib.h>

MANX_BEGIN_C
void* unity_malloc(size_t size);
void* unity_calloc(size_t count, size_t size);
void* unity_realloc(void* block, size_t size);
void unity_free(void* block);

void UnityMalloc_StartTest(void);
void UnityMalloc_EndTest(void);
void UnityMalloc_MakeMallocFailAfterCount(int count);
MANX_END_C

// These can fail the test, so each call is marked as a check's is.
#define MANX_U_MARKED(call) \
  __extension__({           \
    call;                   \
    MANX_SITE("");          \
  })
#define unity_free(block) MANX_U_MARKED((unity_free)(block))
#define UnityMalloc_EndTest() MANX_U_MARKED((UnityMalloc_EndTest)())

#define malloc unity_malloc
#define calloc unity_calloc
#define realloc unity_realloc
#define free unity_free

#endif
