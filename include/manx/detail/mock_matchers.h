// mock_matchers.h: the matchers of one parameter of a C++ fake, which lies at `Offset` in a call's record.
//
// Some members are templates only so that a type which has no use for one need not suit it.
#ifndef MANX_DETAIL_MOCK_MATCHERS_H
#define MANX_DETAIL_MOCK_MATCHERS_H
#include <manx/detail/mock_rules.h>

namespace manx {
namespace detail {

template <class Parameter, size_t Offset, class = ManxThisFile>
class Matchers {
  using Seen = typename Held<void(Parameter)>::Seen;
  using Value = Plain<Seen>;
  using Element = Plain<typename Elements<Seen>::Type>;
  static constexpr bool is_indirect = Held<void(Parameter)>::is_indirect;
  static constexpr bool is_class = __is_class(Seen) || __is_union(Seen);

 public:
  template <class T = Value>
  static void equal(ManxMockDraft& draft, typename Given<T>::Type value) {
    constexpr Comparing how = __is_same(T, const char*)     ? as_string
                              : is_string_view<T>           ? as_view
                              : comparing<T> == by_operator ? by_operator
                                                            : by_bytes;
    equal<T>(draft, Given<T>::value(draft.misfit, value), Case<how>());
  }

  template <int Check, class T>
  static If<!IsObject<T>::value> order(ManxMockDraft& draft, T value) {
    static_assert(!is_pointer<Value> || Check < 0,
                  "this parameter is no number: use ARG_NOT_NULL or ARG_THAT");
    order<Check>(draft, value, Case<is_class>());
  }
  template <int Check, class T>
  static If<IsObject<T>::value> order(ManxMockDraft& draft, const T& value) {
    order<Check>(draft, value, Case<true>());
  }

  template <ManxApply* Apply, int Check, class A, class B>
  static void numbers(ManxMockDraft& draft, A a, B b) {
    static_assert(Traits<Value>::is_scalar && is_pointer<Value> == is_pointer<A> && Traits<A>::is_scalar &&
                      is_number<B>,
                  "this matcher does not suit the parameter's type: use ARG_THAT");
    static_assert(Check != MANX_IS_BITS || (is_integer<Value> && is_integer<A> && is_integer<B>),
                  "ARG_BITS takes integers");
    constexpr int how = MANX_MOCK_HOW(Check, Traits<Value>::wide_kind, Traits<A>::wide_kind, Traits<B>::kind);
    manx_mock_numbers(&draft, rule<Apply, Offset, Value>(),
                      how | (is_indirect ? int{MANX_MOCK_BY_REFERENCE} : 0), widen(a), widen(b));
  }

  static void not_null(ManxMockDraft& draft) { order<MANX_IS_NE>(draft, nullptr, Case<is_class>()); }

  template <class Predicate>
  static void that(ManxMockDraft& draft, Predicate predicate) {
    add_object_rule(draft.block_matchers, rule<match_predicate<Predicate>, Offset, Value>(), predicate);
  }

  template <class Pointer = const typename Referent<Parameter>::Type*>
  static void address(ManxMockDraft& draft, Passed<Pointer> pointer) {
    static_assert(is_pointer<Parameter> || !__is_same(Plain<typename Referent<Parameter>::Type>, void),
                  "this parameter is neither a pointer nor a reference");
    manx_mock_value(&draft, rule<manx_match_value, Offset, Pointer>(), &pointer, sizeof(void*));
  }

  static void string(ManxMockDraft& draft, const char* text) { string(draft, text, Case<is_class>()); }

  static void block(ManxMockDraft& draft, const volatile void* first, size_t bytes) {
    elements<uint8_t, manx_match_block>(draft, first, bytes);
  }

  template <class T>
  static void array(ManxMockDraft& draft, const T* first, size_t count) {
    require_element<Element, T>();
    array<Plain<T>>(draft, first, count, Case<sizeof(T) == 1 && comparing<Plain<T>> == by_bytes>());
  }

  template <class T = Element>
  static void points_to(ManxMockDraft& draft, typename Given<T>::Type given) {
    const T& value = Given<T>::value(draft.misfit, given);
    elements<T, match_many<T>>(draft, __builtin_addressof(value), 1);
  }

 private:
  // ---- Rules that look into the argument.

  template <int Check, class T>
  static bool match_object(const ManxRule* rule, const void* field, const void* site) {
    const Value& actual = argument_in<Parameter>(field);
    const T& expected = *static_cast<const T*>(rule->data);
    return holds<Check>(actual, expected) ||
           (site != nullptr && fail_printing(site, Check, manx_begin(), actual, expected));
  }

  template <class Predicate>
  static bool match_predicate(const ManxRule* rule, const void* field, const void* site) {
    if (site == nullptr)
      return bool((*static_cast<const Predicate*>(rule->data))(argument_in<Parameter>(field)));
    if (!is_indirect) return true;
    const uintptr_t begun = manx_begin();
    Printer().print(argument_in<Parameter>(field));
    return manx_failed(site, MANX_IS_TRUE, begun);
  }

  static bool match_text(const ManxRule* rule, const void* field, const void* site) {
    Seen& text = argument_in<Parameter>(field);
    return manx_match_text(rule, text.data(), text.size(), site);
  }

  template <ManxApply* Apply>
  static bool match_elements(const ManxRule* rule, const void* field, const void* site) {
    const volatile void* const first = Elements<Seen>::first(argument_in<Parameter>(field));
    const size_t bytes = Elements<Seen>::bytes(argument_in<Parameter>(field), rule->bytes);
    // An array may hold more than the part that is expected.
    if (bytes == rule->bytes || (!is_class && bytes > rule->bytes)) return Apply(rule, &first, site);
    if (site == nullptr) return false;
    const uintptr_t begun = manx_begin();
    Printer() << "a size of " << bytes / rule->parameter->size;
    manx_send_value(MANX_KIND_NEXT, nullptr, 0);
    Printer() << "a size of " << rule->bytes / rule->parameter->size;
    return manx_failed(site, MANX_IS_EQ, begun);
  }

  // ---- Each of these is chosen by the kind of the type.

  template <class T, ManxApply* Apply>
  static void elements(ManxMockDraft& draft, const volatile void* first, size_t count) {
    static_assert(Elements<Seen>::exist || sizeof(T) == 0,
                  "this parameter is no pointer, and has no data() and size()");
    static_assert(is_bytes<T>, "an expectation keeps elements as bytes: use ARG_ADDRESS or ARG_THAT");
    manx_mock_elements(&draft, rule<match_elements<Apply>, Offset, T, comparing<T> == by_fields>(), first,
                       count);
  }

  template <class T>
  static void array(ManxMockDraft& draft, const volatile void* first, size_t count, Case<true> /*of_bytes*/) {
    block(draft, first, count);
  }
  template <class T>
  static void array(ManxMockDraft& draft, const volatile void* first, size_t count,
                    Case<false> /*of_bytes*/) {
    elements<T, match_many<T>>(draft, first, count);
  }

  template <class T>
  static void equal(ManxMockDraft& draft, const T& value, Case<by_bytes> /*how*/) {
    static_assert(is_bytes<T>, "this class has no operator==: declare one, or use ARG_ADDRESS or ARG_THAT");
    constexpr bool has_padding = comparing<T> == by_fields;
    const ManxParameter* const parameter = is_indirect
                                               ? rule<match_many<T>, Offset, T, has_padding>()
                                               : rule<match_one<comparing<T>>, Offset, T, has_padding>();
    manx_mock_value(&draft, parameter, __builtin_addressof(value), parameter->size);
  }
  template <class T>
  static void equal(ManxMockDraft& draft, const T& value, Case<by_operator> /*how*/) {
    order<MANX_IS_EQ>(draft, value, Case<true>());
  }
  template <class T>
  static void equal(ManxMockDraft& draft, const T& view, Case<as_view> /*how*/) {
    manx_mock_elements(&draft, rule<match_text, Offset, char>(), view.data(), view.size());
  }
  template <class T>
  static void equal(ManxMockDraft& draft, T text, Case<as_string> /*how*/) {
    string(draft, text);
  }

  template <int Check, class T>
  static void order(ManxMockDraft& draft, const T& value, Case<true> /*is_class*/) {
    add_object_rule(draft.block_matchers, rule<match_object<Check, T>, Offset, Value>(), value);
  }
  template <int Check, class T>
  static void order(ManxMockDraft& draft, const T& value, Case<false> /*is_class*/) {
    numbers<manx_match_order, Check>(draft, value, 0);
  }

  static void string(ManxMockDraft& draft, const char* text, Case<true> /*is_class*/) {
    size_t size = 0;
    while (static_cast<const volatile char*>(text)[size] != 0) ++size;
    manx_mock_elements(&draft, rule<match_text, Offset, char>(), text, size);
  }
  static void string(ManxMockDraft& draft, const char* text, Case<false> /*is_class*/) {
    static_assert(
        Elements<Seen>::exist && (__is_same(Element, void) || __is_same(Element, char) ||
                                  __is_same(Element, unsigned char) || __is_same(Element, signed char)),
        "ARG_STR takes strings of char: use ARG_ARRAY");
    manx_mock_string(&draft, rule<match_elements<manx_match_string>, Offset, char>(), text);
  }
};

}  // namespace detail
}  // namespace manx

#endif
