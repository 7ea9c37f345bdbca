// unity_memory.h: Unity's memory add-on, which finds leaks and overruns, and makes allocations fail.
#ifndef UNITY_MEMORY_OVERRIDES_H_
#define UNITY_MEMORY_OVERRIDES_H_
#pragma GCC system_header
#include <manx/detail/base.h>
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

#define malloc unity_malloc
#define calloc unity_calloc
#define realloc unity_realloc
#define free unity_free

#endif
