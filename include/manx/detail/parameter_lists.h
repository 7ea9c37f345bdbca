// parameter_lists.h: turns `(type, name), (type, name), ~` into the lists that a fake needs.
#ifndef MANX_DETAIL_PARAMETER_LISTS_H
#define MANX_DETAIL_PARAMETER_LISTS_H
#include <manx/detail/table.h>

#define MANX_FIRST(first, ...) first
#define MANX_REST(first, ...) __VA_ARGS__
#define MANX_EXPAND_REST(...) MANX_REST(__VA_ARGS__)

// What `f` makes of each item, or `empty` if there is no parameter.
#define MANX_LIST_OR(f, empty, ...) MANX_CHOOSE_LIST(MANX_JOINED, f, empty, __VA_ARGS__)
// The same for an `f` that starts with a comma, without the first comma.
#define MANX_LIST(f, empty, ...) MANX_CHOOSE_LIST(MANX_PARTED, f, empty, __VA_ARGS__)
#define MANX_CHOOSE_LIST(list, f, empty, ...) \
  MANX_IF_PARAMETER(MANX_FIRST(__VA_ARGS__, ~), list, MANX_EMPTY_LIST)(f, empty, __VA_ARGS__)
#define MANX_JOINED(f, empty, ...) MANX_EACH(f, __VA_ARGS__)
#define MANX_PARTED(f, empty, ...) MANX_EXPAND_REST(~MANX_EACH(f, __VA_ARGS__))
#define MANX_EMPTY_LIST(f, empty, ...) empty

#define MANX_FAKE_PARAMETERS(...) MANX_LIST(MANX_PARAMETER_ITEM, void, __VA_ARGS__)
#define MANX_PARAMETER_ITEM(item) MANX_FOR_PARAMETER(MANX_PARAMETER, item)
#define MANX_PARAMETER(type, name) , MANX_TYPE(type) name
#define MANX_FIELD_ITEM(item) MANX_FOR_PARAMETER(MANX_FIELD, item)
#define MANX_FIELD(type, name) MANX_STORED(type) name;

// Only a plain `void` meets the parentheses: `void*` has its star in the way.
#define MANX_IF_VOID(type, then, otherwise)                                                         \
  MANX_EXPAND_SECOND(MANX_PASTE(MANX_VOID_PROBE_, type)() MANX_FIRST_OF_TWO, MANX_SECOND_OF_TWO, ~) \
  (then, otherwise)
#define MANX_VOID_PROBE_void() ~,
#define MANX_FIRST_OF_TWO(first, second) first
#define MANX_SECOND_OF_TWO(first, second) second

// How many items stand before the ~.
#define MANX_COUNT(...) MANX_17TH(__VA_ARGS__, 15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0, ~)

// What `f` makes of each of those items and its number, which counts down to 1.
#define MANX_NUMBERED(f, ...) MANX_EXPAND_PASTE(MANX_NUMBERED_, MANX_COUNT(__VA_ARGS__))(f, __VA_ARGS__)
#define MANX_NUMBERED_0(f, end)
#define MANX_NUMBERED_1(f, item, ...) f(1, item) MANX_NUMBERED_0(f, __VA_ARGS__)
#define MANX_NUMBERED_2(f, item, ...) f(2, item) MANX_NUMBERED_1(f, __VA_ARGS__)
#define MANX_NUMBERED_3(f, item, ...) f(3, item) MANX_NUMBERED_2(f, __VA_ARGS__)
#define MANX_NUMBERED_4(f, item, ...) f(4, item) MANX_NUMBERED_3(f, __VA_ARGS__)
#define MANX_NUMBERED_5(f, item, ...) f(5, item) MANX_NUMBERED_4(f, __VA_ARGS__)
#define MANX_NUMBERED_6(f, item, ...) f(6, item) MANX_NUMBERED_5(f, __VA_ARGS__)
#define MANX_NUMBERED_7(f, item, ...) f(7, item) MANX_NUMBERED_6(f, __VA_ARGS__)
#define MANX_NUMBERED_8(f, item, ...) f(8, item) MANX_NUMBERED_7(f, __VA_ARGS__)
#define MANX_NUMBERED_9(f, item, ...) f(9, item) MANX_NUMBERED_8(f, __VA_ARGS__)
#define MANX_NUMBERED_10(f, item, ...) f(10, item) MANX_NUMBERED_9(f, __VA_ARGS__)
#define MANX_NUMBERED_11(f, item, ...) f(11, item) MANX_NUMBERED_10(f, __VA_ARGS__)
#define MANX_NUMBERED_12(f, item, ...) f(12, item) MANX_NUMBERED_11(f, __VA_ARGS__)
#define MANX_NUMBERED_13(f, item, ...) f(13, item) MANX_NUMBERED_12(f, __VA_ARGS__)
#define MANX_NUMBERED_14(f, item, ...) f(14, item) MANX_NUMBERED_13(f, __VA_ARGS__)
#define MANX_NUMBERED_15(f, item, ...) f(15, item) MANX_NUMBERED_14(f, __VA_ARGS__)

// The name of the last parameter. It is the only one that a ~ follows.
#define MANX_LAST_NAME(...) MANX_EXPAND_PASTE(MANX_LAST_OF_, MANX_COUNT(__VA_ARGS__))(__VA_ARGS__)
#define MANX_LAST_OF_1(item, end) MANX_SECOND_OF_TWO item
#define MANX_LAST_OF_2(item, ...) MANX_LAST_OF_1(__VA_ARGS__)
#define MANX_LAST_OF_3(item, ...) MANX_LAST_OF_2(__VA_ARGS__)
#define MANX_LAST_OF_4(item, ...) MANX_LAST_OF_3(__VA_ARGS__)
#define MANX_LAST_OF_5(item, ...) MANX_LAST_OF_4(__VA_ARGS__)
#define MANX_LAST_OF_6(item, ...) MANX_LAST_OF_5(__VA_ARGS__)
#define MANX_LAST_OF_7(item, ...) MANX_LAST_OF_6(__VA_ARGS__)
#define MANX_LAST_OF_8(item, ...) MANX_LAST_OF_7(__VA_ARGS__)
#define MANX_LAST_OF_9(item, ...) MANX_LAST_OF_8(__VA_ARGS__)
#define MANX_LAST_OF_10(item, ...) MANX_LAST_OF_9(__VA_ARGS__)
#define MANX_LAST_OF_11(item, ...) MANX_LAST_OF_10(__VA_ARGS__)
#define MANX_LAST_OF_12(item, ...) MANX_LAST_OF_11(__VA_ARGS__)
#define MANX_LAST_OF_13(item, ...) MANX_LAST_OF_12(__VA_ARGS__)
#define MANX_LAST_OF_14(item, ...) MANX_LAST_OF_13(__VA_ARGS__)
#define MANX_LAST_OF_15(item, ...) MANX_LAST_OF_14(__VA_ARGS__)

#endif
