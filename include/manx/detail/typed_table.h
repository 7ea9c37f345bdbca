// typed_table.h: enters each typed test in the table once for each type, as a plain test named
// suite.name<Type>.
//
// Each TYPED_TEST declares an overload of manx_last_typed that outranks the one before, which chains a
// suite's tests at compile time. TEST_TYPES follows the chain. Nothing runs at start-up.
#ifndef MANX_DETAIL_TYPED_TABLE_H
#define MANX_DETAIL_TYPED_TABLE_H
#include <manx/detail/printer.h>
#include <manx/detail/table.h>
#include <manx/detail/type_names.h>

namespace manx {
namespace detail {

constexpr int max_typed_tests = 250;
using AnyRank = Rank<max_typed_tests + 1>;

template <class...>
struct Types {};

struct NoTypedTest {
  static constexpr int number = 0;
};
NoTypedTest manx_last_typed(const void* suite, Rank<0> rank);
char manx_has_types(const void* suite, Rank<0> rank);

constexpr uint64_t hash_of_suite(const char* name) {
  return *name == 0 ? 0 : hash_of_suite(name + 1) * 131 + static_cast<uint8_t>(*name);
}

// A chain does not cross namespaces, so a second one for a suite would hide the tests of the first.
template <uint64_t Hash>
struct SuiteName {};
template <uint64_t Hash, class Suite>
struct InOneNamespace {
  friend void typed_tests_of_a_suite_stand_in_one_namespace(SuiteName<Hash>* /*name*/) {}
};

// `List::text()` is the text of the list that has the type at `Index`.
template <class List, int Index>
struct NameOf {
  static constexpr TypeName name = type_name(List::text(), Index);
  static_assert(name.size <= TypeName::max_bytes, "a type's name is over 96 bytes: give it an alias");
  static_assert(name.size != 0, "Manx cannot part these types: list them here, or give them aliases");

  template <int At>
  struct Word {
    static constexpr int value = name.word(At);
  };
  static constexpr int hash = name.hash();
};

// These are never called. Their code only makes the compiler instantiate each test.
template <class T, class Name>
void enter_tests(NoTypedTest* /*last*/) {}
template <class T, class Name, class Test>
void enter_tests(Test* /*last*/) {
  enter_tests<T, Name>(static_cast<typename Test::Earlier*>(nullptr));
  Test::template enter<T, Name>();
}

template <class Last, class List, int Index>
void enter_types(Types<>* /*types*/) {
  static_assert(type_name(List::text(), Index).size == 0, "Manx cannot part these types: give them aliases");
}
template <class Last, class List, int Index, class T, class... Others>
void enter_types(Types<T, Others...>* /*types*/) {
  enter_tests<T, NameOf<List, Index>>(static_cast<Last*>(nullptr));
  enter_types<Last, List, Index + 1>(static_cast<Types<Others...>*>(nullptr));
}

}  // namespace detail
}  // namespace manx

#define MANX_TYPED_PROBE(function, suite) \
  decltype(function(static_cast<suite##_0suite*>(nullptr), ::manx::detail::AnyRank()))

#define MANX_SPLIT_TYPED(suite, ...) MANX_DEFINE_TYPED(suite, __VA_ARGS__, "", ~)
#define MANX_DEFINE_TYPED(suite, name, options, ...)                                                      \
  struct suite##_0suite;                                                                                  \
  static_assert(sizeof(MANX_TYPED_PROBE(manx_has_types, suite)) == 1,                                     \
                "this TYPED_TEST would never run: put it before its suite's TEST_TYPES");                 \
  static_assert(                                                                                          \
      sizeof(::manx::detail::InOneNamespace<::manx::detail::hash_of_suite(#suite), suite##_0suite>) != 0, \
      "");                                                                                                \
  MANX_GUARD_SHORT_NAMES                                                                                  \
  template <class TestType>                                                                               \
  static void suite##name();                                                                              \
  namespace {                                                                                             \
  struct suite##name##_0typed {                                                                           \
    using Earlier = MANX_TYPED_PROBE(manx_last_typed, suite);                                             \
    static constexpr int number = Earlier::number + 1;                                                    \
    static_assert(number <= ::manx::detail::max_typed_tests, "a suite has up to 250 typed tests");        \
    template <class T, class Name>                                                                        \
    __attribute__((noinline)) static void enter() {                                                       \
      MANX_TYPED_ENTRY(#suite #name, options, suite##name<T>);                                            \
    }                                                                                                     \
  };                                                                                                      \
  }                                                                                                       \
  __attribute__((unused)) static inline suite##name##_0typed manx_last_typed(                             \
      suite##_0suite*, ::manx::detail::Rank<suite##name##_0typed::number>) {                              \
    return {};                                                                                            \
  }                                                                                                       \
  __asm__(".pushsection " MANX_SINGLE                                                                     \
          ",\"aR\",%progbits\n.balign 4\n.long " MANX_NEEDS_TYPES(#suite #name) "-.\n.popsection");       \
  template <class TestType>                                                                               \
  static void suite##name()

// A typed test that has no types in any file would silently never run. So it does not link.
#define MANX_NEEDS_TYPES(name) name "_needs_TEST_TYPES"

#define MANX_DEFINE_TYPES(suite, text, ...) \
  MANX_DEFINE_NUMBERED_TYPES(suite, MANX_EXPAND_PASTE(suite##_0dot_0types, __COUNTER__), text, __VA_ARGS__)
#define MANX_DEFINE_NUMBERED_TYPES(suite, list, list_text, ...)                                            \
  struct suite##_0suite;                                                                                   \
  int manx_has_types(suite##_0suite*, ::manx::detail::Rank<1>);                                            \
  namespace {                                                                                              \
  struct list {                                                                                            \
    static constexpr const char* text() { return list_text; }                                              \
  };                                                                                                       \
  }                                                                                                        \
  __attribute__((used)) static void MANX_PASTE(list, _0enter)() {                                          \
    using Last = MANX_TYPED_PROBE(manx_last_typed, suite);                                                 \
    static_assert(Last::number != 0, "no TYPED_TEST of this suite comes before its TEST_TYPES");           \
    ::manx::detail::enter_types<Last, list, 0>(static_cast<::manx::detail::Types<__VA_ARGS__>*>(nullptr)); \
  }                                                                                                        \
  static_assert(true, "takes the semicolon")

#ifdef __aarch64__
#define MANX_SYMBOL_OPERAND "S"
#else
#define MANX_SYMBOL_OPERAND "i"
#endif

#define MANX_NAME_WORD(at) , "i"(Name::template Word<at>::value)
#define MANX_NAME_OPERAND(number) "," MANX_BARE #number
#define MANX_NAME_WORDS                                           \
  MANX_EACH(MANX_NAME_WORD, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11) \
  MANX_EACH(MANX_NAME_WORD, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23)

// As MANX_ENTRY and MANX_RECORD, with the type's name spelt out of the operands. The global label keeps a
// type from being listed twice, and takes the object from a static library. The options and the file follow
// in basic assembly, where a % is no operand.
#define MANX_TYPED_ENTRY(name, options, ...)                                                                  \
  __asm__ volatile(                                                                                         \
      ".globl " name "_0type" MANX_BARE "1\n.hidden " name "_0type" MANX_BARE "1\n" name "_0type" MANX_BARE "1:\n"                           \
      ".pushsection " MANX_RANGE ",\"aR\",%%progbits\n.balign 4\n"                                          \
      ".ifndef " MANX_NEEDS_TYPES(name) "\n.weak " MANX_NEEDS_TYPES(name) "\n" MANX_NEEDS_TYPES(name) ":\n.endif\n" \
      MANX_MARK_MACROS MANX_MARK_FILE(name, MANX_BARE "1")                                                          \
      "8:.long " MANX_BARE "0-.\n.popsection\n"                                                                        \
      ".pushsection " MANX_SECTION_RECORDS "\n.ascii \"" MANX_RECORD_TEST "+\"\n.dc.a 8b\n.long " MANX_EXPAND_QUOTE(__LINE__) "\n"          \
      ".ascii \"" name "<\"\n"                                                                              \
      ".irp word" MANX_EACH(MANX_NAME_OPERAND, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13) \
      MANX_EACH(MANX_NAME_OPERAND, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25) "\n.irp shift,0,8,16,24\n"                                                    \
      ".if (\\word>>\\shift)&255\n.byte (\\word>>\\shift)&255\n.endif\n.endr\n.endr\n"                      \
      ".asciz \">\"\n.popsection" ::MANX_SYMBOL_OPERAND(static_cast<void (*)()>(__VA_ARGS__)),              \
      "i"(Name::hash) MANX_NAME_WORDS); \
  __asm__(".pushsection " MANX_SECTION_RECORDS "\n.asciz " MANX_EXPAND_QUOTE(__FILE__) ",\"" options          \
                                                                                       "\"\n.popsection")

#endif
