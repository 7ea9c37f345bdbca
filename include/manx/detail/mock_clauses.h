// mock_clauses.h: takes one line of FAKE_EXPECT apart, and makes a statement of each clause and argument.
//
// mock_c.h and mock_cpp.h have the statements that depend on an argument's type.
#ifndef MANX_DETAIL_MOCK_CLAUSES_H
#define MANX_DETAIL_MOCK_CLAUSES_H
#include <manx/detail/fake_definition.h>
#ifdef __cplusplus
#include <manx/detail/mock_cpp.h>
#else
#include <manx/detail/mock_c.h>
#endif

#define MANX_WITH_MOCKS(call) \
  do {                        \
    MANX_USE_HOOK(mock);      \
    MANX_AT_LINE(call);       \
  } while (0)

#define MANX_EXPECTED_CALL(name, ...)                                        \
  do {                                                                       \
    MANX_NAME_FAKE_TYPES(name);                                              \
    typedef MANX_FAKE_TYPE(name, result) ManxResult __attribute__((unused)); \
    typedef MANX_FAKE_TYPE(name, body) ManxBody __attribute__((unused));     \
    ManxMockDraft manx_draft;                                                \
    manx_mock_begin(&manx_draft, MANX_FAKE_OF(name));                        \
    MANX_EACH(MANX_CLAUSE, __VA_ARGS__)                                      \
    MANX_WITH_MOCKS(manx_mock_expect(&manx_draft));                          \
  } while (0)

// 1 if the tokens start with a parenthesis, and otherwise 0.
#define MANX_OPENS(...) MANX_EXPAND_SECOND(MANX_OPENS_PROBE __VA_ARGS__, 0, ~)
#define MANX_OPENS_PROBE(...) ~, 1,

#define MANX_CLAUSE(item) MANX_EXPAND_PASTE(MANX_CLAUSE_IF_OPENS_, MANX_OPENS(item))(item)
#define MANX_CLAUSE_IF_OPENS_0(item) MANX_CLAUSE_##item
#define MANX_CLAUSE_IF_OPENS_1(item) MANX_ONCE(the_list_of_arguments) MANX_ARGUMENT_LIST item
#define MANX_CLAUSE_

// A clause that contradicts an earlier one declares the same name again.
#define MANX_ONCE(what) enum { manx_##what##_is_given_twice };

// ---- The arguments. Only an empty list starts with a parenthesis once one is put after its first item.

#define MANX_ARGUMENT_LIST(...) MANX_LIST_BY_FIRST(MANX_FIRST(__VA_ARGS__, ~))(__VA_ARGS__)
#define MANX_LIST_BY_FIRST(first) \
  MANX_EXPAND_PASTE(MANX_EXPAND_PASTE(MANX_LIST_OPENING_, MANX_OPENS(first)), MANX_OPENS(first()))
#define MANX_LIST_OPENING_00(...) MANX_ARGUMENTS(__VA_ARGS__, ~)
#define MANX_LIST_OPENING_11(...) MANX_ARGUMENTS(__VA_ARGS__, ~)
#define MANX_LIST_OPENING_01(...) MANX_ARGUMENTS(~)
#define MANX_ARGUMENTS(...)                                                                               \
  MANX_STATIC_ASSERT(MANX_PARAMETER_COUNT == MANX_COUNT(__VA_ARGS__),                                     \
                     "an expectation lists one argument for each parameter: write ARG_ANY for the rest"); \
  MANX_NUMBERED(MANX_ARGUMENT, __VA_ARGS__)

// A matcher is `(MANX_MATCHER, macro, operand...)`. Anything else is a value, even if it has parentheses.
#define MANX_ARGUMENT(number, item)                                         \
  {                                                                         \
    MANX_NAME_ARGUMENT(number);                                             \
    MANX_EXPAND_SECOND(MANX_MATCHER_PROBE item, MANX_MATCH_EQUAL, ~)(item); \
  }
#define MANX_MATCHER_PROBE(...) MANX_FIRST(__VA_ARGS__, ~)()
#define MANX_MATCHER() ~, MANX_OPEN_MATCHER,
#define MANX_OPEN_MATCHER(item) MANX_RUN_MATCHER item
#define MANX_RUN_MATCHER(mark, macro, ...) macro(__VA_ARGS__)
#define MANX_MATCH_RANGE(low, high)    \
  {                                    \
    MANX_MATCH_ORDER(MANX_IS_GE, low); \
  }                                    \
  MANX_MATCH_ORDER(MANX_IS_LE, high)

// ---- The clauses.

#define MANX_GIVE_COUNT(which, count) manx_mock_count(&manx_draft, which, MANX_SIZE(count));
#define MANX_CLAUSE_AT_LEAST(count) MANX_ONCE(the_least_count) MANX_GIVE_COUNT(MANX_MOCK_MIN, count)
#define MANX_CLAUSE_AT_MOST(count) MANX_ONCE(the_greatest_count) MANX_GIVE_COUNT(MANX_MOCK_MAX, count)
#define MANX_CLAUSE_TIMES(count) \
  MANX_ONCE(the_least_count)     \
  MANX_ONCE(the_greatest_count) MANX_GIVE_COUNT(MANX_MOCK_MIN | MANX_MOCK_MAX, count)
#define MANX_CLAUSE_NEVER MANX_ONCE(the_order) MANX_CLAUSE_TIMES(0)

#define MANX_CLAUSE_ANY_ORDER MANX_ONCE(the_order) manx_draft.call.sequence = MANX_MOCK_UNORDERED;
#define MANX_CLAUSE_SEQUENCE(number)                                                                        \
  MANX_ONCE(the_order)                                                                                      \
  MANX_STATIC_ASSERT((number) >= 1 && (number) <= MANX_MOCK_SEQUENCES - 2, "a sequence is one of 1 to 30"); \
  manx_draft.call.sequence = 1 + (number);
#define MANX_CLAUSE_MANX_ALLOWED MANX_CLAUSE_ANY_ORDER MANX_CLAUSE_AT_LEAST(0)

#define MANX_CLAUSE_RETURNS(...)                                                                  \
  MANX_ONCE(the_result) {                                                                         \
    MANX_NAME_EXPECTED_RESULTS(__VA_ARGS__)                                                       \
    MANX_STATIC_ASSERT(sizeof manx_values != 0, "RETURNS takes a value");                         \
    manx_mock_results(&manx_draft, manx_values, manx_results * sizeof(ManxResult), manx_results); \
  }

#define MANX_CLAUSE_CALLS(...)                                         \
  MANX_ONCE(the_body) {                                                \
    const ManxBody manx_body = __VA_ARGS__;                            \
    MANX_FAKE_CHECK_BODY(ManxBody, __VA_ARGS__);                       \
    manx_mock_body(&manx_draft, MANX_RECAST(ManxFunction, manx_body)); \
  }

#define MANX_CLAUSE_WRITES(parameter, ...) MANX_WRITE(parameter, MANX_WRITE_VALUE(__VA_ARGS__))
#define MANX_CLAUSE_WRITES_ARRAY(parameter, elements, count) \
  MANX_WRITE(parameter, MANX_WRITE_ARRAY(elements, count))
#define MANX_CLAUSE_WRITES_MEM(parameter, block, bytes) MANX_WRITE(parameter, MANX_WRITE_BLOCK(block, bytes))
#define MANX_WRITE(parameter, ...)         \
  MANX_ONCE(a_write_through_##parameter) { \
    MANX_NAME_PARAMETER(parameter);        \
    __VA_ARGS__;                           \
  }

#endif
