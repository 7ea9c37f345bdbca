// records.h: facts for the runner, kept in sections of the ELF file that are never loaded.
//
// The ".debug_" prefix keeps them through --gc-sections without keeping dead code alive, and makes
// every linker script leave them out of flash. runner/elf/records.cpp reads them.
#ifndef MANX_DETAIL_RECORDS_H
#define MANX_DETAIL_RECORDS_H
#include <manx/detail/base.h>

#ifdef __cplusplus
#define MANX_LANGUAGE "+"
#else
#define MANX_LANGUAGE "c"
#endif

// Assembly for one record. Every argument is a string literal. `file` and `text` hold their own
// quotes and escapes.
#define MANX_RECORD(letter, address, number, name, file, text)                                      \
  ".pushsection .debug_manx\n.ascii \"" letter MANX_LANGUAGE "\"\n.dc.a " address "\n.long " number \
  "\n.asciz \"" name "\"," file "," text "\n.popsection"
#define MANX_NO_TEXT "\"\""

// Stands after a check's call, so that the return address finds the file and line. Being there, it
// also stops a tail call, and the counter stops the compiler from merging two checks. The "?" flag puts
// the record in its function's COMDAT group, so inline functions and templates link. A check's own text
// stays out, since GCC rejects "%[" even in basic asm.
// clang-format off
#define MANX_SITE(text) MANX_SITE_AT(__LINE__,__COUNTER__;.asciz __FILE__,text)
// clang-format on
#define MANX_SITE_AT(...) MANX_SITE_RECORD(__VA_ARGS__)
#define MANX_SITE_RECORD(...) \
  __asm__("9:.pushsection .debug_manx_sites,\"?\",%progbits\n.dc.a 9b\n.long " #__VA_ARGS__ "\n.popsection")

#endif
