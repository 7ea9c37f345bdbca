// hooks.h: lets a feature work around each test, at no cost to an image that does not use it.
//
// A hook is a table entry. If an image has any, the runner puts src/features/hooks.cpp in the place of
// each SETUP and TEARDOWN, and tells it which to call. A scenario counts as one test.
#ifndef MANX_DETAIL_HOOKS_H
#define MANX_DETAIL_HOOKS_H
#include <manx/detail/records.h>

// At file scope or in a function, any number of times. It links `void manx_NAME_hook(bool is_before)`, which
// has C linkage and MANX_KEEP. That may fail a check, but must not end the test.
#define MANX_USE_HOOK(name) __asm__(MANX_HOOK(#name))

#define MANX_HOOK(name) MANX_HOOK_ENTRY("open") MANX_HOOK_ENTRY("close") MANX_HOOK_ENTRY(name)
#define MANX_HOOK_ENTRY(name)                                                              \
  "\n.ifndef .Lmanx_hook_" name                                                            \
  "\n.pushsection .rodata.manx_calls,\"aR\"\n"                                             \
  ".balign 4\n.Lmanx_hook_" name ":.long manx_" name "_hook-.\n.popsection\n" MANX_RECORD( \
      MANX_RECORD_HOOK, ".Lmanx_hook_" name, "0", name, MANX_NO_TEXT, MANX_NO_TEXT) "\n.endif\n"

#endif
