// sentences.h: how defining a story's step enters it in the table.
//
// A step has no name that is unique among files, so its function is static. Link-time optimisation may
// rename such a function, so the entry is written from inside it, where the compiler supplies the symbol.
#ifndef MANX_DETAIL_SENTENCES_H
#define MANX_DETAIL_SENTENCES_H
#include <manx/detail/table.h>

// Marks a file of steps, so that cmake/ManxListArchivedTests.cmake finds it in a static library. The linker
// drops the function.
MANX_C_LINKAGE __attribute__((weak, visibility("hidden"))) void manx_0steps(void);
void manx_0steps(void) {}  // NOLINT(misc-definitions-in-headers): it is weak

#ifdef __aarch64__
#define MANX_SYMBOL_OPERAND "S"
#else
#define MANX_SYMBOL_OPERAND "i"
#endif

#define MANX_SENTENCE(prefix, line, counter, ...) MANX_NAME_SENTENCE("0", prefix, line, counter, __VA_ARGS__)
#define MANX_TAG_HOOK(kind, prefix, line, counter, ...) \
  MANX_NAME_SENTENCE(MANX_EXPAND_QUOTE(kind), prefix, line, counter, __VA_ARGS__)
#define MANX_NAME_SENTENCE(kind, prefix, line, counter, sentence, ...)                                \
  MANX_DEFINE_SENTENCE(kind, prefix##line##_0dot_##counter, prefix##line##_0dot_body##counter, #line, \
                       MANX_EXPAND_QUOTE(#sentence), __VA_ARGS__)

#define MANX_DEFINE_SENTENCE(kind, function, body, line, sentence, ...)                                \
  MANX_GUARD_SHORT_NAMES                                                                               \
  static void body(int MANX_EACH(MANX_DECLARE_ITEM, __VA_ARGS__));                                     \
  __attribute__((used)) static void function(void) {                                                   \
    __asm__ volatile(".pushsection " MANX_SINGLE ",\"aR\",%%progbits\n.balign 4\n8:.long " MANX_BARE   \
                     "0-.\n.popsection" ::MANX_SYMBOL_OPERAND(function));                              \
    __asm__(MANX_RECORD(MANX_RECORD_SENTENCE, "0", kind, "", MANX_NO_TEXT, sentence) "\n" MANX_RECORD( \
        MANX_RECORD_STORY_STEP, "8b", line, "", MANX_EXPAND_QUOTE(__FILE__),                           \
        "\"" MANX_EACH(MANX_OPTION_ITEM, __VA_ARGS__) "\""));                                          \
    __asm__(MANX_HOOK_ENTRY("batch"));                                                                 \
    MANX_EACH(MANX_TAKE_ITEM, __VA_ARGS__)                                                             \
    body(0 MANX_EACH(MANX_PASS_ITEM, __VA_ARGS__));                                                    \
  }                                                                                                    \
  static void body(__attribute__((unused)) int manx_unused MANX_EACH(MANX_DECLARE_ITEM, __VA_ARGS__))

#endif
