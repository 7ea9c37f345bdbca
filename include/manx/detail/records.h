// records.h: facts for the runner, kept in sections of the ELF file that are never loaded.
//
// The ".debug_" prefix keeps them through --gc-sections without keeping dead code alive, and makes
// every linker script leave them out of flash. The runner includes this header, and
// runner/elf/records.cpp reads them.
#ifndef MANX_DETAIL_RECORDS_H
#define MANX_DETAIL_RECORDS_H
#include <manx/detail/base.h>

// Each section but the first is a list of one kind of record.
#define MANX_SECTION_RECORDS ".debug_manx"
#define MANX_SECTION_SITES ".debug_manx_sites"      // address, line, counter, file, text
#define MANX_SECTION_SOURCES ".debug_manx_sources"  // checksum, name, path
#define MANX_SECTION_MEASURES ".debug_manx_names"   // address, name
#define MANX_SECTION_BOARDS ".debug_manx_boards"    // the project's own, with spaces between
#define MANX_SECTION_FAKES ".debug_manx_fakes"      // key=value

// A record of the first has a kind, a language, an address, a number, a name, a file and a text. For a table
// entry, the address is the entry's, and the number is its line.
#define MANX_RECORD_IMAGE "I"         // address: manx_main. number: the wire version. text: the board
#define MANX_RECORD_PROCESSOR "A"     // name: its folder in src/arch
#define MANX_RECORD_HOSTOPS "H"       // name: the back end
#define MANX_RECORD_HOOK "K"          // name: the feature's
#define MANX_RECORD_BATCH_BUFFER "B"  // number: its size
#define MANX_RECORD_SETUP "U"         // name: the suite's
#define MANX_RECORD_TEARDOWN "D"      // name: the suite's
#define MANX_RECORD_TEST "T"          // text: its options
#define MANX_RECORD_MANUAL_TEST "M"   // the same
#define MANX_RECORD_TEST_WITH "W"     // the same
#define MANX_RECORD_STEP "S"          // the same
#define MANX_RECORD_CASE "C"          // text: its arguments
#define MANX_RECORD_SIGNATURE "F"     // name: a test's, whose parameters follow
#define MANX_RECORD_PARAMETER "P"     // number: its kind, and its size from bit 8. file: its type
#define MANX_RECORD_SENTENCE "X"      // text: that of the story's step that follows
#define MANX_RECORD_STORY_STEP "G"    // text: its options. Its parameters follow.
#define MANX_RECORD_FRAMEWORK "N"     // name: that of the next two kinds
#define MANX_RECORD_FOREIGN_TEST "Y"  // text: its arguments
#define MANX_RECORD_DISPATCHER "R"    // an entry that runs tests which are known only at run time

// The number of a sentence that is a hook's tag expression.
#define MANX_SENTENCE_BEFORE 1
#define MANX_SENTENCE_AFTER 2

// A test's function is named PREFIX suite SEPARATOR name, and its helpers add SEPARATOR and a word. Macros
// must paste these as tokens, so they spell them out.
#define MANX_SYMBOL_PREFIX "manx_"
#define MANX_SYMBOL_SEPARATOR "_0dot_"
#define MANX_SYMBOL_SETUP "manx_0setup_"
#define MANX_SYMBOL_TEARDOWN "manx_0teardown_"
#define MANX_SYMBOL_STEPS "manx_0steps"

#ifdef __cplusplus
#define MANX_LANGUAGE "+"
#else
#define MANX_LANGUAGE "c"
#endif

// Starts a reference to an operand of asm that is printed bare. These processors would put a sign before it.
// On others GCC may refuse "%c" for a constant that is no valid address.
#if defined(__x86_64__) || defined(__i386__) || defined(__arm__) || defined(__aarch64__)
#define MANX_BARE "%c"
#else
#define MANX_BARE "%"
#endif

// Assembly for one record. Every argument is a string literal. `file` and `text` hold their own
// quotes and escapes.
#define MANX_RECORD(kind, address, number, name, file, text)                                 \
  ".pushsection " MANX_SECTION_RECORDS "\n.ascii \"" kind MANX_LANGUAGE "\"\n.dc.a " address \
  "\n.long " number "\n.asciz \"" name "\"," file "," text "\n.popsection"
#define MANX_NO_TEXT "\"\""

// Stands after a check's call, so that the return address finds the file and line. Being there, it
// also stops a tail call, and the counter stops the compiler from merging two checks. The "?" flag puts
// the record in its function's COMDAT group, so inline functions and templates link. A check's own text
// stays out, since GCC rejects "%[" even in basic asm.
// clang-format off
#define MANX_SITE(text) MANX_SITE_AT(__LINE__,__COUNTER__;.asciz __FILE__,text)
// clang-format on
#define MANX_SITE_AT(...) MANX_SITE_RECORD(__VA_ARGS__)
// It spells the section's name out, since each token here counts in the time to compile.
#define MANX_SITE_RECORD(...) \
  __asm__("9:.pushsection .debug_manx_sites,\"?\",%progbits\n.dc.a 9b\n.long " #__VA_ARGS__ "\n.popsection")

#endif
