// mock_c.h: picks the rule for each argument of an expectation by its type, in C.
//
// Each statement stands in a block of its own, where ManxArgument and manx_offset describe the argument.
#ifndef MANX_DETAIL_MOCK_C_H
#define MANX_DETAIL_MOCK_C_H
#include <manx/detail/given_c.h>
#include <manx/detail/mock_calls.h>

// A cast below that is never evaluated must not warn, however the header is found.
#pragma GCC system_header

#define MANX_NAME_FAKE_TYPES(name)                                     \
  typedef MANX_FAKE_TYPE(name, call) ManxCall __attribute__((unused)); \
  typedef MANX_FAKE_TYPE(name, places) ManxPlaces __attribute__((unused))
#define MANX_PARAMETER_COUNT (sizeof((ManxPlaces*)1)->manx_count - 1)
#define MANX_NAME_ARGUMENT(number) MANX_NAME_FIELD(ManxPlaces, manx_##number)
#define MANX_NAME_PARAMETER(name) MANX_NAME_FIELD(ManxCall, name)
#define MANX_NAME_FIELD(type, field)                                          \
  typedef __typeof__(((type*)1)->field) ManxArgument __attribute__((unused)); \
  enum { manx_offset = offsetof(type, field) }

enum { MANX_CLASS_REAL = 8 };
#define MANX_BY_CLASS(type, parts, real, other) \
  (MANX_HAS_PARTS(type) ? parts : MANX_CLASS_OF(type) == MANX_CLASS_REAL ? real : other)
#define MANX_ARGUMENT_IS(type) __builtin_types_compatible_p(ManxArgument, type)

// The runner and `manx link` find the type by this variable's name. `padding` is for manx_match_struct.
#define MANX_RULE(apply, type, padding_bytes)                                 \
  MANX_STATIC_ASSERT(sizeof(type) <= UINT16_MAX && manx_offset <= UINT16_MAX, \
                     "this type is too large: use ARG_MEM");                  \
  __extension__ static const struct {                                         \
    ManxParameter parameter;                                                  \
    uint8_t padding[padding_bytes];                                           \
    type* manx_type[0];                                                       \
  } manx_0rule = {.parameter = {apply, manx_offset, sizeof(type)}}
#define MANX_COMPARING_RULE(apply, type) MANX_RULE(apply, type, MANX_HAS_PARTS(type) ? sizeof(type) : 0)
#define MANX_FOR_RULE &manx_draft, &manx_0rule.parameter

#define MANX_NEED_POINTER \
  MANX_STATIC_ASSERT(MANX_CLASS_OF(ManxArgument) == MANX_CLASS_POINTER, "this parameter is no pointer")

#define MANX_NAME_VALUE(type, ...)                                             \
  MANX_REFUSING(MANX_CUT_CONSTANTS, MANX_GIVEN(type) manx_value = __VA_ARGS__) \
  MANX_REFUSE_NARROW_FIELDS(type, __VA_ARGS__)                                 \
  MANX_CONVERT_GIVEN(manx_draft.misfit, type, &manx_value, 1, __VA_ARGS__)

#define MANX_NAME_EXPECTED_RESULTS(...)              \
  MANX_NAME_RESULTS(manx_draft.misfit, __VA_ARGS__); \
  MANX_REFUSE_NARROW_FIELDS(ManxResult, __VA_ARGS__)

#define MANX_MATCH_EQUAL(...)                                                                        \
  MANX_NAME_VALUE(const ManxArgument, __VA_ARGS__);                                                  \
  __builtin_choose_expr(MANX_ARGUMENT_IS(const char*), __extension__({                               \
                          MANX_RULE(manx_match_string, char, 0);                                     \
                          manx_mock_string(                                                          \
                              MANX_FOR_RULE,                                                         \
                              __builtin_choose_expr(MANX_ARGUMENT_IS(const char*), manx_value, "")); \
                        }),                                                                          \
                        __extension__({ MANX_MATCH_COPY; }))
#define MANX_MATCH_COPY                                                                                  \
  MANX_COMPARING_RULE(MANX_BY_CLASS(ManxArgument, manx_match_struct, manx_match_real, manx_match_value), \
                      ManxArgument);                                                                     \
  manx_mock_value(MANX_FOR_RULE, &manx_value, sizeof(ManxArgument))

#define MANX_MATCH_ADDRESS(pointer)        \
  MANX_NEED_POINTER;                       \
  const ManxArgument manx_value = pointer; \
  MANX_MATCH_COPY

#define MANX_MATCH_NOT_NULL(unused)                                                                    \
  MANX_NEED_POINTER;                                                                                   \
  MANX_RULE(manx_match_order, ManxArgument, 0);                                                        \
  manx_mock_numbers(MANX_FOR_RULE,                                                                     \
                    MANX_MOCK_HOW(MANX_IS_NE, MANX_KIND_POINTER, MANX_KIND_POINTER, MANX_KIND_SIGNED), \
                    (void*)0, 0LL)

// clang-format off
#define MANX_ARGUMENT_KIND MANX_STORED_KIND(*(ManxArgument*)1, default: __builtin_choose_expr( \
    MANX_CLASS_OF(ManxArgument) == MANX_CLASS_POINTER, MANX_KIND_POINTER, MANX_KIND_OTHER))
// clang-format on
#define MANX_MATCH_NUMBERS(apply, check, a, b)                                                       \
  MANX_STATIC_ASSERT(                                                                                \
      (int)MANX_ARGUMENT_KIND != MANX_KIND_POINTER && (int)MANX_ARGUMENT_KIND != MANX_KIND_OTHER,    \
      "this parameter is no number: use ARG_NOT_NULL or ARG_THAT");                                  \
  MANX_RULE(apply, ManxArgument, 0);                                                                 \
  __extension__ manx_mock_numbers(                                                                   \
      MANX_FOR_RULE, MANX_MOCK_HOW(check, MANX_ARGUMENT_KIND, MANX_NEAR_KIND(a), MANX_NEAR_KIND(b)), \
      MANX_WIDEN(a), MANX_WIDEN(b))
#define MANX_MATCH_ORDER(check, value) MANX_MATCH_NUMBERS(manx_match_order, check, value, 0)
#define MANX_MATCH_NEAR(value, tolerance) MANX_MATCH_NUMBERS(manx_match_near, MANX_IS_NEAR, value, tolerance)
#define MANX_MATCH_BITS(mask, bits)                                                                \
  MANX_STATIC_ASSERT(MANX_CLASS_OF(ManxArgument) != MANX_CLASS_REAL, "ARG_BITS takes an integer"); \
  MANX_MATCH_NUMBERS(manx_match_bits, MANX_IS_BITS, MANX_INTEGER(mask), MANX_INTEGER(bits))

// What the argument points to, or char if it is no pointer.
#define MANX_POINTEE                                                                                      \
  __typeof__(*__builtin_choose_expr(MANX_CLASS_OF(ManxArgument) == MANX_CLASS_POINTER, *(ManxArgument*)1, \
                                    (char*)1))
#define MANX_TAKES(predicate, type) __builtin_types_compatible_p(__typeof__(*(predicate)), bool(type))
#define MANX_MATCH_PREDICATE(predicate)                                                                 \
  MANX_STATIC_ASSERT(                                                                                   \
      (int)MANX_ARGUMENT_KIND == MANX_KIND_OTHER                                                        \
          ? MANX_TAKES(predicate, const ManxArgument*)                                                  \
          : MANX_TAKES(predicate, ManxArgument) || ((int)MANX_ARGUMENT_KIND == MANX_KIND_POINTER &&     \
                                                    MANX_TAKES(predicate, const MANX_POINTEE*)),        \
      "a predicate returns bool, and takes the type of the parameter, or a const pointer to a struct"); \
  MANX_RULE(manx_match_predicate, ManxArgument, 0);                                                     \
  manx_mock_predicate(MANX_FOR_RULE, MANX_ARGUMENT_KIND, (ManxFunction)(predicate))

#define MANX_POINTS_TO_VOID __builtin_types_compatible_p(MANX_POINTEE, void)
#define MANX_MATCH_STRING(text)                                                       \
  MANX_NEED_POINTER;                                                                  \
  MANX_STATIC_ASSERT(sizeof(MANX_POINTEE) == 1 && sizeof *MANX_AS_POINTER(text) == 1, \
                     "ARG_STR takes strings of char: use ARG_ARRAY");                 \
  MANX_RULE(manx_match_string, char, 0);                                              \
  manx_mock_string(MANX_FOR_RULE, text)

#define MANX_MATCH_BLOCK(block, bytes)     \
  MANX_NEED_POINTER;                       \
  MANX_RULE(manx_match_block, uint8_t, 0); \
  manx_mock_elements(MANX_FOR_RULE, MANX_BLOCK(block), MANX_SIZE(bytes))

#define MANX_NAME_ELEMENT(elements)                                                                        \
  MANX_NEED_POINTER;                                                                                       \
  typedef __typeof__(*(0 ? (elements) : 0)) ManxElement;                                                   \
  MANX_STATIC_ASSERT(!__builtin_types_compatible_p(ManxElement, void) &&                                   \
                         (MANX_POINTS_TO_VOID || __builtin_types_compatible_p(ManxElement, MANX_POINTEE)), \
                     "the elements must have the type that the parameter points to")
#define MANX_MATCH_ARRAY(elements, count) \
  MANX_NAME_ELEMENT(elements);            \
  MANX_MATCH_ELEMENTS(sizeof(ManxElement) == 1 ? manx_match_block : manx_match_array, elements, count)
#define MANX_MATCH_ELEMENTS(plain, elements, count)                                                      \
  MANX_COMPARING_RULE(MANX_BY_CLASS(ManxElement, manx_match_struct_array, manx_match_real_array, plain), \
                      ManxElement);                                                                      \
  manx_mock_elements(MANX_FOR_RULE, elements, MANX_SIZE(count))

#define MANX_NAME_POINTEE(...)                                                                              \
  MANX_NEED_POINTER;                                                                                        \
  MANX_STATIC_ASSERT(!MANX_POINTS_TO_VOID, "a pointer to void has no one value: give an array or a block"); \
  typedef MANX_POINTEE ManxElement;                                                                         \
  MANX_NAME_VALUE(ManxElement, __VA_ARGS__)
#define MANX_MATCH_POINTEE(...)   \
  MANX_NAME_POINTEE(__VA_ARGS__); \
  MANX_MATCH_ELEMENTS(manx_match_array, &manx_value, 1)

#define MANX_WRITE_ELEMENTS(type, elements, count)                         \
  MANX_STATIC_ASSERT(!MANX_ARGUMENT_IS(const MANX_POINTEE*),               \
                     "nothing can be written through a pointer to const"); \
  MANX_RULE(manx_write_through, type, 0);                                  \
  manx_mock_write(MANX_FOR_RULE, elements, MANX_SIZE(count))
#define MANX_WRITE_VALUE(...)     \
  MANX_NAME_POINTEE(__VA_ARGS__); \
  MANX_WRITE_ELEMENTS(ManxElement, &manx_value, 1)
#define MANX_WRITE_ARRAY(elements, count) \
  MANX_NAME_ELEMENT(elements);            \
  MANX_WRITE_ELEMENTS(ManxElement, elements, count)
#define MANX_WRITE_BLOCK(block, bytes) \
  MANX_NEED_POINTER;                   \
  MANX_WRITE_ELEMENTS(uint8_t, MANX_BLOCK(block), bytes)

#endif
