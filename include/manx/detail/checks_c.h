// checks_c.h: picks the function for each check's operand types, in C.
//
// An operand appears several times below, but only the one in the call is evaluated. Every token of a
// comparison counts in the time to compile, so measure before you add one, or a level of macros.
#ifndef MANX_DETAIL_CHECKS_C_H
#define MANX_DETAIL_CHECKS_C_H
#include <manx/detail/calls.h>
#include <manx/detail/records.h>

// A cast below that is never evaluated must not warn, however the header is found.
#pragma GCC system_header

// No temporary here: at -O0 -g each one adds a tenth to the compile time.
// clang-format off
#define MANX_BEGIN_CHECK do {
#define MANX_END_CHECK ; MANX_SITE_AT(__LINE__,__COUNTER__;.asciz __FILE__,""); } while (0)
#define MANX_END_COMPARISON(check, op) ; MANX_SITE_AT(__LINE__,__COUNTER__;.asciz __FILE__,""); } while (0)
// clang-format on
#define MANX_REFUSE_HIDDEN_OPERATOR(check, op)
#define MANX_CALL_THEN(call, text, action) \
  do {                                     \
    const bool manx_held = call;           \
    MANX_SITE(text);                       \
    action;                                \
  } while (0)
#define MANX_LEAVE() manx_leave()

// The type of a pointer, an array or a function. Anything else gives int, since it may be a bit-field.
#define MANX_OWN_TYPE(x) \
  __typeof__(__builtin_choose_expr(__builtin_classify_type(x) == MANX_CLASS_POINTER, x, 0))
// Compilers do not warn of a forgotten call in a system header's macro. A function's size counts as 1.
#define MANX_TRUTH_UNLESS_FUNCTION(x) \
  __builtin_choose_expr(sizeof(MANX_OWN_TYPE(x)) == 1, manx_bad_truth, !!(x))

// A second argument must not become a comma expression, so these take exactly their operands.
#define MANX_TRUTH(value) !!(value)
#ifdef __clang__
#define MANX_TRUE_CALL(value) manx_true(MANX_TRUTH_UNLESS_FUNCTION(value))
#define MANX_FALSE_CALL(value) manx_false(!!(value))
#else
// An int goes as it is, which saves three instructions and the time to compile them.
#define MANX_TRUE_CALL(value) \
  __extension__ manx_true(_Generic((value), int: (value), default: MANX_TRUTH_UNLESS_FUNCTION(value)))
#define MANX_FALSE_CALL(value) __extension__ manx_false(_Generic((value), int: (value), default: !!(value)))
#endif

// An operand that a check cannot take is replaced by one of these, and the compiler's error names its type.
// A static assertion would read better, but in an expression it takes much longer to compile.
// clang-format off
extern struct manx_cannot_take_this_type__cast_it_to_a_standard_type_or_check_its_parts { char c; } manx_bad_number;
extern struct manx_cannot_compare_this_type__cast_it_check_its_parts_or_use_CHECK_MEM { char c; } manx_bad_object;
extern struct manx_takes_only_an_integer_here { char c; } manx_bad_integer;
extern struct manx_takes_only_a_pointer_here { char c; } manx_bad_block;
extern struct manx_takes_only_strings_of_char__use_CHECK_ARRAY { char c; } manx_bad_string;
extern struct manx_would_compare_addresses_of_arrays__use_memcmp_strcmp_or_CHECK_STR { char c; } manx_bad_arrays;
extern struct manx_a_function_is_always_true__call_it { char c; } manx_bad_truth;
// clang-format on

// What __builtin_classify_type gives. It gives -1 for a type that has no class.
enum {
  MANX_CLASS_INTEGER = 1,
  MANX_CLASS_POINTER = 5,
  MANX_CLASS_STRUCT = 12,
  MANX_CLASS_UNION = 13,
  MANX_CLASS_VECTOR = 19
};

// Widening extends every integer, enum and bit-field, decays an array, and keeps pointers and floats.
#if __STDC_VERSION__ > 201710L && (__GNUC__ >= 13 || __clang_major__ >= 16)
// nullptr does not mix with a zero. Of the types that have no class, only it mixes with a pointer.
#define MANX_WIDEN_BY(zero, x) 0 ? __builtin_choose_expr(__builtin_classify_type(x) < 0, (void*)1, zero) : (x)
#define MANX_WIDEN(x) MANX_WIDEN_BY(0LL, x)
#define MANX_AS_POINTER(x) (MANX_WIDEN(x))
#define MANX_CLASSLESS_BIT 0
#define MANX_IS_ADDRESS(x) !((__builtin_classify_type(x) + 1) % (MANX_CLASS_POINTER + 1))
#define MANX_HAS_NULLPTR
#else
#define MANX_WIDEN_BY(zero, x) 0 ? zero : (x)
#define MANX_WIDEN(x) 0 ? 0LL : (x)
#define MANX_AS_POINTER
#define MANX_CLASSLESS_BIT 1
#define MANX_IS_ADDRESS(x) (__builtin_classify_type(x) == MANX_CLASS_POINTER)
#endif

// Widening a struct is an error that explains nothing. This gives 0, or an error that does.
enum {
  MANX_OBJECT_CLASSES =
      2 << MANX_CLASS_STRUCT | 2 << MANX_CLASS_UNION | 2 << MANX_CLASS_VECTOR | MANX_CLASSLESS_BIT
};
#define MANX_REFUSE_OBJECT(x, reason) \
  __builtin_choose_expr(MANX_OBJECT_CLASSES >> (__builtin_classify_type(x) + 1) & 1, reason, 0)

// The operand stands in __typeof__, since Clang warns of a side effect in the first part of _Generic.
// clang-format off
#define MANX_NUMBER_KIND(x) _Generic((__typeof__(MANX_WIDEN(x)))0, MANX_WIDE_KINDS, default: manx_bad_number)

// A constant pointer with a quote in its text points into a string literal.
#if defined(__clang__) || defined(__BITINT_MAXWIDTH__) || defined(MANX_HAS_NULLPTR)
__attribute__((error("this would compare a string literal's address: use CHECK_STR or strcmp"))) int
manx_bad_literal(void);
#define MANX_COMPARED_KIND(x)                                                                             \
  __builtin_choose_expr(MANX_IS_ADDRESS(x),                                                               \
      __builtin_choose_expr(__builtin_constant_p(x),                                                      \
          __builtin_strchr(#x, '"') != 0 ? manx_bad_literal() : MANX_KIND_POINTER, MANX_KIND_POINTER),    \
      MANX_NUMBER_KIND(x))
#define MANX_COMPARE_ANY(check, words, a, b)                                                           \
  __extension__ manx_compare(                                                                          \
      check | MANX_REFUSE_OBJECT(a, manx_bad_object) | MANX_COMPARED_KIND(a) << 4 |                    \
          MANX_COMPARED_KIND(b) << 8,                                                                  \
      MANX_WIDEN(a), MANX_WIDEN(b))
#else
// The same for a GCC that has fewer types, written out and with the kinds shifted, which compiles sooner.
#ifdef __SIZEOF_INT128__
typedef ManxWidestSigned ManxS128;
typedef ManxWidestUnsigned ManxU128;
#else
typedef struct { char c; } ManxS128;
typedef struct { char c; } ManxU128;
#endif
typedef long double ManxLongDouble;
extern struct manx_use_CHECK_STR_for_a_string_literal__or_cast_it_to_a_standard_type { char c; } manx_bad_operand;
#define MANX_SHIFTED(kind) MANX_A_##kind = MANX_KIND_##kind << 4, MANX_B_##kind = MANX_KIND_##kind << 8
enum {
  MANX_SHIFTED(SIGNED), MANX_SHIFTED(UNSIGNED), MANX_SHIFTED(POINTER), MANX_SHIFTED(FLOAT), MANX_SHIFTED(DOUBLE),
  MANX_SHIFTED(LONG_DOUBLE), MANX_SHIFTED(SIGNED_128), MANX_SHIFTED(UNSIGNED_128)
};
// Only a string literal is a constant that stops being one when it is cast to a number. The cast also makes
// the compiler say what is wrong with a struct.
#define MANX_COMPARE_ANY(check, words, a, b)                                                             \
  __extension__ manx_compare(check |                                                                     \
      __builtin_choose_expr(                                                                             \
          __builtin_classify_type(a) - (__builtin_constant_p(a) > __builtin_constant_p((char)(a))) ==    \
              MANX_CLASS_POINTER, MANX_A_POINTER,                                                        \
          _Generic(0 ? 0LL : (a), ManxLong: MANX_A_SIGNED, ManxUnsignedLong: MANX_A_UNSIGNED,            \
              float: MANX_A_FLOAT, double: MANX_A_DOUBLE, ManxLongDouble: MANX_A_LONG_DOUBLE,            \
              ManxS128: MANX_A_SIGNED_128, ManxU128: MANX_A_UNSIGNED_128, default: manx_bad_operand)) |  \
      __builtin_choose_expr(                                                                             \
          __builtin_classify_type(b) - (__builtin_constant_p(b) > __builtin_constant_p((char)(b))) ==    \
              MANX_CLASS_POINTER, MANX_B_POINTER,                                                        \
          _Generic(0 ? 0LL : (b), ManxLong: MANX_B_SIGNED, ManxUnsignedLong: MANX_B_UNSIGNED,            \
              float: MANX_B_FLOAT, double: MANX_B_DOUBLE, ManxLongDouble: MANX_B_LONG_DOUBLE,            \
              ManxS128: MANX_B_SIGNED_128, ManxU128: MANX_B_UNSIGNED_128, default: manx_bad_operand)),   \
      0 ? 0LL : (a), 0 ? 0LL : (b))
#endif
// clang-format on

#ifndef __OPTIMIZE__
#define MANX_COMPARE_CALL MANX_COMPARE_ANY
#else
// clang-format off
#define MANX_BY_WORD(x, if_signed, if_unsigned, otherwise) \
  _Generic((__typeof__(MANX_WIDEN_BY(0L, x)))0, long: if_signed, unsigned long: if_unsigned, default: otherwise)
// clang-format on
#define MANX_COMPARE_CALL(check, words, a, b)                                                           \
  __extension__ __builtin_choose_expr(                                                                  \
      MANX_BY_WORD(a, 1, 1, 0) & MANX_BY_WORD(b, 1, 1, 0),                                              \
      __builtin_choose_expr(MANX_BY_WORD(a, 1, 0, 0), MANX_BY_WORD(b, words##00, words##01, words##01), \
                            MANX_BY_WORD(b, words##10, words##11, words##11))((long)(MANX_WIDEN(a)),    \
                                                                              (long)(MANX_WIDEN(b))),   \
      MANX_COMPARE_ANY(check, words, a, b))
#endif

#define MANX_UNLESS_OBJECT(x, kind) (0 | MANX_REFUSE_OBJECT(x, manx_bad_number) | kind)
#define MANX_NEAR_KIND(x) MANX_UNLESS_OBJECT(x, MANX_NUMBER_KIND(x))
#define MANX_NEAR_CALL(a, b, tolerance)                                                              \
  __extension__ manx_near(MANX_HOW(MANX_NEAR_KIND(tolerance), MANX_NEAR_KIND(a), MANX_NEAR_KIND(b)), \
                          MANX_WIDEN(a), MANX_WIDEN(b), MANX_WIDEN(tolerance))

#define MANX_AS(type, value) ((type)(value))

#define MANX_INTEGER(x)                                                                     \
  (__builtin_choose_expr(__builtin_classify_type(MANX_WIDEN(x)) == MANX_CLASS_INTEGER, (x), \
                         manx_bad_integer) |                                                \
   0)
#define MANX_BITS_OF(x) (ManxWidestUnsigned) MANX_INTEGER(x)
#if __SIZEOF_SIZE_T__ < 8
#define MANX_SIZE(x)                                                                                 \
  __builtin_choose_expr(sizeof MANX_INTEGER(x) > sizeof(size_t), manx_narrow_count(MANX_BITS_OF(x)), \
                        (size_t)((x) | 0))
#else
#define MANX_SIZE(x) (size_t)MANX_INTEGER(x)
#endif

// Of a wrong argument for a pointer, C only warns.
#define MANX_BLOCK(x) __builtin_choose_expr(MANX_IS_ADDRESS(x), x, manx_bad_block)
#define MANX_MEM_CALL(a, b, bytes)                                                               \
  manx_mem(__builtin_choose_expr(MANX_IS_ADDRESS(a) & MANX_IS_ADDRESS(b), a, manx_bad_block), b, \
           MANX_SIZE(bytes))
#define MANX_STR_CALL(a, b)                                                                    \
  __extension__ manx_str(                                                                      \
      __builtin_choose_expr((sizeof *MANX_AS_POINTER(a) | sizeof *MANX_AS_POINTER(b)) == 1, a, \
                            manx_bad_string),                                                  \
      b)

// What an array type holds, or any other type itself. Only an array, or an atomic, changes when it is read.
#define MANX_READ(type) __typeof__(((void)0, *(type*)1))
#define MANX_IS_ARRAY_TYPE(type)                           \
  (!__builtin_types_compatible_p(type, MANX_READ(type)) && \
   !__builtin_types_compatible_p(type, _Atomic MANX_READ(type)))
#define MANX_INSIDE(type) __typeof__(*__builtin_choose_expr(MANX_IS_ARRAY_TYPE(type), *(type*)1, (type*)1))

// Two arrays differ in address whatever they hold. A function and an atomic pointer also change their type
// when they are read, and one operand is enough to rule out each.
#define MANX_READ_TYPE(x) \
  __typeof__(__builtin_choose_expr(__builtin_classify_type(x) == MANX_CLASS_POINTER, ((void)0, x), 0))
#define MANX_UNEQUAL_CALL(a, b)                                                                  \
  ((void)(0 | __extension__ __builtin_choose_expr(                                               \
                  __builtin_types_compatible_p(MANX_OWN_TYPE(a), MANX_READ_TYPE(a)) ||           \
                      __builtin_types_compatible_p(MANX_OWN_TYPE(a)*, MANX_READ_TYPE(a)) ||      \
                      __builtin_types_compatible_p(MANX_OWN_TYPE(b), MANX_READ_TYPE(b)) ||       \
                      __builtin_types_compatible_p(MANX_OWN_TYPE(b), _Atomic MANX_READ_TYPE(b)), \
                  0, manx_bad_arrays)),                                                          \
   MANX_COMPARE_CALL(MANX_IS_NE, manx_NE_, a, b))

// Names the types in an array of up to four dimensions, from a row (0) to an element (3). The condition keeps
// an array of variable size from being evaluated.
#define MANX_NAME_LEVELS(name, array)                                                                  \
  typedef __typeof__(*(0 ? (array) : 0)) name##0;                                                      \
  _Static_assert(!__builtin_types_compatible_p(name##0, void), "void has no elements: use CHECK_MEM"); \
  typedef MANX_INSIDE(name##0) name##1;                                                                \
  typedef MANX_INSIDE(name##1) name##2;                                                                \
  typedef MANX_INSIDE(name##2) name##3
// clang-format off
#define MANX_ELEMENT_KIND(type)                                                                                 \
  MANX_STORED_KIND(*(type*)1, default: __builtin_choose_expr(                                                   \
      __builtin_classify_type(*(type*)1) == MANX_CLASS_POINTER && !MANX_IS_ARRAY_TYPE(type), MANX_KIND_POINTER, \
      manx_bad_object))
// clang-format on
#define MANX_WIDTH(name, level) (sizeof(name##level) / (size_t)sizeof(name##3))
#define MANX_ARRAY_HOW                                                                               \
  MANX_HOW(0, MANX_ELEMENT_KIND(manx_a3), MANX_ELEMENT_KIND(manx_b3)) | (int)sizeof(manx_a3) << 16 | \
      (int)sizeof(manx_b3) << 24
#define MANX_ARRAY_CALL(a, b, count)                                                          \
  __extension__({                                                                             \
    MANX_NAME_LEVELS(manx_a, a);                                                              \
    MANX_NAME_LEVELS(manx_b, b);                                                              \
    enum { manx_how = MANX_ARRAY_HOW };                                                       \
    __builtin_choose_expr(MANX_IS_ARRAY_TYPE(manx_a0) || MANX_IS_ARRAY_TYPE(manx_b0),         \
                          manx_rows(a, b, MANX_SIZE(count), manx_how,                         \
                                    MANX_WIDTH(manx_a, 0) == MANX_WIDTH(manx_b, 0) &&         \
                                            MANX_WIDTH(manx_a, 1) == MANX_WIDTH(manx_b, 1) && \
                                            MANX_WIDTH(manx_a, 2) == MANX_WIDTH(manx_b, 2)    \
                                        ? MANX_WIDTH(manx_a, 0)                               \
                                        : 0),                                                 \
                          manx_array(a, b, MANX_SIZE(count), manx_how));                      \
  })

// clang-format off
#define MANX_NOTE_KIND(x)                                                                                         \
  _Generic((__typeof__(MANX_WIDEN(x)))0, MANX_WIDE_KINDS, char*: MANX_KIND_STRING, const char*: MANX_KIND_STRING, \
           default: __builtin_choose_expr(MANX_IS_ADDRESS(x), MANX_KIND_POINTER, manx_bad_number))
// clang-format on
#define MANX_NOTE_ARGUMENT(x) , MANX_UNLESS_OBJECT(x, MANX_NOTE_KIND(x)), MANX_WIDEN(x)
#define MANX_NOTE_CALL(check, ...) \
  __extension__ manx_note(check MANX_EACH(MANX_NOTE_ARGUMENT, __VA_ARGS__), -1)

#endif
