// gtest-port.h: what GoogleTest needs to compile for a board. Its own port header includes this one.
#pragma once

#ifndef GTEST_HAS_POSIX_RE
#define GTEST_HAS_POSIX_RE 0
#endif
#ifndef GTEST_HAS_STREAM_REDIRECTION
#define GTEST_HAS_STREAM_REDIRECTION 0
#endif
#ifndef GTEST_HAS_STD_WSTRING
#define GTEST_HAS_STD_WSTRING 0
#endif
#include <limits.h>
#ifndef _POSIX_PATH_MAX
#define _POSIX_PATH_MAX 256
#endif

// The library's own CMake takes newlib's <pthread.h> for a sign that there are threads.
#include <unistd.h>
#ifndef _POSIX_THREADS
#undef GTEST_HAS_PTHREAD
#define GTEST_HAS_PTHREAD 0
#endif

// The C library hides these from a program that asks for strict ISO C++.
#include <stdio.h>
#include <time.h>
#ifdef __STRICT_ANSI__
extern "C" {
int(fileno)(FILE*);
FILE* fdopen(int, const char*);
char* strdup(const char*);
int strcasecmp(const char*, const char*);
}
#endif
