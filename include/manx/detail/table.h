// table.h: how defining a test enters it in the table.
//
// An entry is a 32-bit offset to a function, so it needs no relocation. It is written in assembly
// because only that can ask for a retained ("R") part of .rodata, which every linker script places.
// The function has external linkage, so two tests of one name do not link.
#ifndef MANX_DETAIL_TABLE_H
#define MANX_DETAIL_TABLE_H
#include <manx/detail/file_marks.h>
#include <manx/detail/hooks.h>
#include <manx/detail/kinds.h>
#include <manx/detail/records.h>

// Tests and cases stand apart from the other entries, so that a file's tests form one range.
#define MANX_RANGE ".rodata.manx_tests"
#define MANX_SINGLE ".rodata.manx_calls"

// Declares `function`, enters it, and leaves its definition open.
#define MANX_ENTRY(section, kind, function, name, text) \
  MANX_ENTER(section, kind, function, name, text) void function(void)
#define MANX_ENTER(section, kind, function, name, text)                                          \
  MANX_C_LINKAGE __attribute__((used, visibility("hidden"))) void function(void);                \
  MANX_GUARD_SHORT_NAMES                                                                         \
  __asm__(".pushsection " section ",\"aR\",%progbits\n.balign 4\n" MANX_MARK_FILE(               \
      #function, MANX_EXPAND_QUOTE(__LINE__)) "8:.long " #function                               \
                                              "-.\n.popsection\n" MANX_RECORD(                   \
                                                  kind, "8b", MANX_EXPAND_QUOTE(__LINE__), name, \
                                                  MANX_EXPAND_QUOTE(__FILE__), text));

// The public macros paste "manx_" to the suite and "_0dot_" to the name before they pass them on. That
// keeps both from being expanded, and parts the two as no name would.
#define MANX_SPLIT_TEST(kind, suite, ...) \
  MANX_DEFINE_TEST(kind, suite, __VA_ARGS__, "", MANX_LINK_FOR_OPTIONS, MANX_NOTHING, ~)
#define MANX_SPLIT_WITH(kind, suite, ...) MANX_DEFINE_WITH(kind, suite, __VA_ARGS__, "")

#define MANX_DEFINE_TEST(kind, suite, name, options, unused, link, ...) \
  link(suite##name##_0dot_options, options)                             \
      MANX_ENTRY(MANX_RANGE, kind, suite##name, #suite #name, "\"" options "\"")

// Only an image with stack= in some test pays for measuring it. The linker drops the function.
#define MANX_LINK_FOR_OPTIONS(function, options) \
  __attribute__((used)) MANX_UNCOUNTED static void function(void) { MANX_LINK_STACK(options); }
#define MANX_LINK_STACK(options) \
  __asm__ volatile(".if %c0" MANX_HOOK("stack") ".endif" ::"i"(MANX_MAY_HOLD_STACK(options)))
#ifdef __clang__
#define MANX_MAY_HOLD_STACK(options) (__builtin_strchr(options, 'k') && __builtin_strchr(options, '='))
#else
#define MANX_MAY_HOLD_STACK(options) !!__builtin_strstr(options, "stack=")
#endif

#define MANX_DEFINE_FIXTURE(kind, function, suite) \
  MANX_ENTRY(MANX_SINGLE, kind, function, suite, MANX_NO_TEXT)

// The entry takes the runner's arguments and calls the body. The body's unused first parameter saves
// a special case for the commas.
#define MANX_DEFINE_WITH(kind, suite, name, ...)                                                     \
  static void suite##name##_0dot_body(int MANX_EACH(MANX_DECLARE_ITEM, __VA_ARGS__));                \
  MANX_ENTER(MANX_SINGLE, kind, suite##name, #suite #name,                                           \
             "\"" MANX_EACH(MANX_OPTION_ITEM, __VA_ARGS__) "\"")                                     \
  MANX_UNCOUNTED void suite##name(void) {                                                            \
    __asm__(MANX_RECORD(MANX_RECORD_SIGNATURE, "0", "0", #suite #name, MANX_NO_TEXT, MANX_NO_TEXT)); \
    MANX_LINK_STACK(MANX_EACH(MANX_OPTION_ITEM, __VA_ARGS__));                                       \
    MANX_EACH(MANX_TAKE_ITEM, __VA_ARGS__)                                                           \
    suite##name##_0dot_body(0 MANX_EACH(MANX_PASS_ITEM, __VA_ARGS__));                               \
  }                                                                                                  \
  static void suite##name##_0dot_body(                                                               \
      __attribute__((unused)) int manx_unused MANX_EACH(MANX_DECLARE_ITEM, __VA_ARGS__))

#define MANX_DEFINE_CASE(suite, name, text, ...)                                                      \
  MANX_DEFINE_NUMBERED_CASE(MANX_EXPAND_PASTE(suite##name##_0dot_, __COUNTER__), #suite #name, #text, \
                            suite##name##_0dot_body(0, __VA_ARGS__))
#define MANX_DEFINE_NUMBERED_CASE(function, name, text, call)              \
  MANX_ENTRY(MANX_RANGE, MANX_RECORD_CASE, function, name, text) { call; } \
  MANX_STATIC_ASSERT(1, "takes the semicolon")

// An item is `(type, name)` or a string of options.
#define MANX_IF_PARAMETER(item, then, otherwise) MANX_EXPAND_SECOND(MANX_PAIR_PROBE item then, otherwise, ~)
#define MANX_PAIR_PROBE(...) ~,
#define MANX_FOR_PARAMETER(f, item) MANX_CALL_WITH(MANX_IF_PARAMETER(item, MANX_APPLY, MANX_NOTHING), f, item)
#define MANX_CALL_WITH(macro, f, item) macro(f, item)
#define MANX_APPLY(f, pair) f pair
#define MANX_OPTION(f, text) " " text

#define MANX_OPTION_ITEM(item) MANX_CALL_WITH(MANX_IF_PARAMETER(item, MANX_NOTHING, MANX_OPTION), ~, item)
#define MANX_DECLARE_ITEM(item) MANX_FOR_PARAMETER(MANX_DECLARE, item)
#define MANX_TAKE_ITEM(item) MANX_FOR_PARAMETER(MANX_TAKE, item)
#define MANX_PASS_ITEM(item) MANX_FOR_PARAMETER(MANX_PASS, item)

#define MANX_DECLARE(type, name) , type name
#define MANX_PASS(type, name) , name
#define MANX_TAKE(type, name)                                                                     \
  __asm__ volatile(MANX_RECORD(MANX_RECORD_PARAMETER, "0", MANX_BARE "0", #name, "\"" #type "\"", \
                               MANX_NO_TEXT)::"i"(MANX_TYPE_KIND(type) | sizeof(type) << 8));     \
  type name = *MANX_POINTER_TO(type, manx_next_argument(MANX_TYPE_KIND(type)));

MANX_BEGIN_C
MANX_NOTHROW void* manx_next_argument(int kind);
MANX_END_C

#endif
