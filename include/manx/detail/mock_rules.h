// mock_rules.h: makes the rules of a C++ expectation, and says how each type is compared.
//
// Numbers, pointers and plain structs take the rules that C has.
#ifndef MANX_DETAIL_MOCK_RULES_H
#define MANX_DETAIL_MOCK_RULES_H
#include <manx/detail/mock_types.h>

namespace manx {
namespace detail {

#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wpedantic"
// The runner and `manx link` find the type by the variable's name. `padding` is for manx_match_struct.
template <ManxApply* Apply, size_t Offset, class T, bool HasPadding = false>
const ManxParameter* rule() {
  constexpr size_t size = sizeof(T);  // NOLINT(bugprone-sizeof-expression)
  static_assert(size <= UINT16_MAX && Offset <= UINT16_MAX, "this type is too large: use ARG_MEM");
  static const struct {
    ManxParameter parameter;
    uint8_t padding[HasPadding ? size : 0];
    T* manx_type[0];
  } manx_0rule = {{Apply, Offset, size}, {}, {}};
  return &manx_0rule.parameter;
}
#pragma GCC diagnostic pop

template <class T>
const void* copy_of(const T& value, Case<true> /*is_bytes*/) {
  return manx_mock_copy(__builtin_addressof(value), sizeof value);  // NOLINT(bugprone-sizeof-expression)
}
template <class T>
const void* copy_of(const T& value, Case<false> /*is_bytes*/) {
  static_assert(can_copy<T>, "an expectation keeps a copy of this value: use ARG_ADDRESS, ARG_THAT or CALLS");
  return keep<T>(value);
}
template <class T>
void add_object_rule(ManxRule*& list, const ManxParameter* parameter, const T& value) {
  manx_mock_add_rule(&list, parameter,
                     copy_of(value, Case<is_bytes<T> && alignof(T) <= alignof(max_align_t)>()), 0);
}

// A class that only converts to a number has no operator of its own, and all its fields count.
template <class T, class = void>
constexpr bool has_usual_equality = false;
template <class T>
constexpr bool has_usual_equality<T, decltype(void(any_lvalue<const T>() == any_lvalue<const T>()))> = true;
template <class T, bool IsClass = __is_class(T) || __is_union(T)>
constexpr bool has_equality = false;
template <class T>
constexpr bool has_equality<T, true> =
    (has_usual_equality<T> && finds_operator<MANX_IS_EQ, const T, const T>) ||
    has_global_operator<MANX_IS_EQ, const T, const T>;

template <class T, class = void>
constexpr bool is_string_view = false;
template <class T>
constexpr bool is_string_view<T, decltype(any_lvalue<T>().remove_prefix(0),
                                          void(static_cast<const char*>(any_lvalue<T>().data())))> = true;

enum Comparing { by_bytes, by_number, by_fields, by_operator, as_string, as_view };
template <class T>
constexpr Comparing comparing = Traits<T>::is_scalar ? (is_number<T> && !is_integer<T> ? by_number : by_bytes)
                                : has_equality<T>    ? by_operator
                                                     : by_fields;

template <class T>
static bool match_many(Case<by_operator> /*how*/, const ManxRule* rule, const void* argument,
                       const void* site) {
  const T* actual = nullptr;
  __builtin_memcpy(&actual, argument, sizeof(void*));
  const auto* expected = static_cast<const T*>(rule->data);
  if (actual == nullptr || expected == nullptr) return manx_match_array(rule, argument, site);
  for (size_t index = 0; index != rule->bytes / sizeof(T); ++index) {
    if (holds<MANX_IS_EQ>(actual[index], expected[index])) continue;
    if (site == nullptr) return false;
    const uintptr_t begun = manx_begin();
    manx_send_index(index, 0, 1);
    return fail_printing(site, MANX_IS_ARRAY, begun, actual[index], expected[index]);
  }
  return true;
}

// The rules for the elements that a pointer points to, and for one value.
template <class T>
bool match_many(Case<by_bytes> /*how*/, const ManxRule* rule, const void* argument, const void* site) {
  return manx_match_array(rule, argument, site);
}
template <class T>
bool match_many(Case<by_number> /*how*/, const ManxRule* rule, const void* argument, const void* site) {
  return manx_match_real_array(rule, argument, site);
}
template <class T>
bool match_many(Case<by_fields> /*how*/, const ManxRule* rule, const void* argument, const void* site) {
  return manx_match_struct_array(rule, argument, site);
}
template <class T>
static bool match_many(const ManxRule* rule, const void* argument, const void* site) {
  return match_many<T>(Case<comparing<T>>(), rule, argument, site);
}

template <Comparing How>
bool match_one(const ManxRule* rule, const void* argument, const void* site) {
  if (How == by_bytes) return manx_match_value(rule, argument, site);
  return How == by_number ? manx_match_real(rule, argument, site) : manx_match_struct(rule, argument, site);
}

// The elements of a pointer, an array or a container. Only the last two know how many bytes they have.
template <class T, class = void>
struct Elements {
  using Type = const void;
  static constexpr bool exist = false;
};
template <class T>
struct Elements<T*> {
  using Type = T;
  static constexpr bool exist = true;
  static T* first(T* pointer) { return pointer; }
  static size_t bytes(T* /*pointer*/, size_t expected) { return expected; }
};
template <class T>
struct Elements<T* const> : Elements<T*> {};
template <class T, size_t Size>
struct Elements<T[Size]> : Elements<T*> {
  static size_t bytes(T* /*first*/, size_t /*expected*/) { return sizeof(T[Size]); }
};
template <class T>
struct Elements<T, decltype(void(any_lvalue<T>().data() + any_lvalue<T>().size()))> {
  using Pointer = decltype(any_lvalue<T>().data());
  using Type = typename Elements<Pointer>::Type;
  static constexpr bool exist = true;
  static Pointer first(T& container) { return container.data(); }
  static size_t bytes(T& container, size_t /*expected*/) { return container.size() * sizeof(Type); }
};

template <class Element, class Given>
void require_element() {
  static_assert(__is_same(Plain<Element>, void) || __is_same(Plain<Element>, Plain<Given>),
                "the elements must have the type that the parameter points to");
}

template <class Parameter, class Seen = typename Held<void(Parameter)>::Seen>
Seen& argument_in(const void* field) {
  if (Held<void(Parameter)>::is_indirect) field = *static_cast<const void* const*>(field);
  return *static_cast<Seen*>(const_cast<void*>(field));
}

}  // namespace detail
}  // namespace manx

#endif
