// mock_cpp.h: finds each parameter of a C++ expectation by its position or name, and writes through it.
#ifndef MANX_DETAIL_MOCK_CPP_H
#define MANX_DETAIL_MOCK_CPP_H
#include <manx/detail/mock_matchers.h>

namespace manx {
namespace detail {

template <class Parameter, size_t Offset, class = ManxThisFile>
class Writes {
  using Seen = typename Held<void(Parameter)>::Seen;
  using Element = typename Elements<Seen>::Type;
  using Target = typename Referent<Parameter>::Type;

 public:
  template <class T = Plain<Target>>
  static void value(ManxMockDraft& draft, typename Given<T>::Type value) {
    static_assert(!is_const<Target> || sizeof(T) == 0, "nothing can be written through a pointer to const");
    write<T>(draft, Given<T>::value(draft.misfit, value), Case<is_bytes<T>>());
  }

  template <class T>
  static void array(ManxMockDraft& draft, const T* first, size_t count) {
    require_element<Element, T>();
    elements(draft, first, count);
  }

  static void block(ManxMockDraft& draft, const volatile void* first, size_t bytes) {
    elements(draft, static_cast<const volatile uint8_t*>(first), bytes);
  }

 private:
  template <class T>
  static bool assign(const ManxRule* rule, const void* field, const void* /*site*/) {
    T* const target = *static_cast<T* const*>(field);
    if (target != nullptr) *target = *static_cast<const T*>(rule->data);
    return target != nullptr;
  }

  static bool fill(const ManxRule* rule, const void* field, const void* site) {
    Seen& argument = argument_in<Parameter>(field);
    volatile void* const first = Elements<Seen>::first(argument);
    return Elements<Seen>::bytes(argument, rule->bytes) >= rule->bytes &&
           manx_write_through(rule, &first, site);
  }

  template <class T>
  static void write(ManxMockDraft& draft, const T& value, Case<true> /*is_bytes*/) {
    manx_mock_write(&draft, rule<manx_write_through, Offset, T>(), __builtin_addressof(value), 1);
  }
  template <class T>
  static void write(ManxMockDraft& draft, const T& value, Case<false> /*is_bytes*/) {
    add_object_rule(draft.call.actions, rule<assign<T>, Offset, T>(), value);
  }

  template <class T>
  static void elements(ManxMockDraft& draft, const T* first, size_t count) {
    static_assert(!is_const<Element> && is_bytes<Plain<T>>,
                  "this parameter has no elements that can be written as bytes: use CALLS");
    manx_mock_write(&draft, rule<fill, Offset, Plain<T>>(), first, count);
  }
};

template <size_t Index, class First, class... Rest>
struct Nth : Nth<Index - 1, Rest...> {};
template <class First, class... Rest>
struct Nth<0, First, Rest...> {
  using Type = First;
};

// As a struct of these is laid out. The index past the last gives their end.
template <class... Fields>
constexpr size_t offset_among(size_t index) {
  const size_t sizes[] = {sizeof(Fields)..., 0};  // NOLINT(bugprone-sizeof-expression)
  const size_t alignments[] = {alignof(Fields)..., 1};
  size_t offset = 0;
  for (size_t at = 0; at != index; ++at)
    offset = (offset + sizes[at] + alignments[at + 1] - 1) / alignments[at + 1] * alignments[at + 1];
  return offset;
}

template <class Types, class Signature = typename Types::signature>
struct Parameters;
template <class Types, class Result, class... All>
struct Parameters<Types, Result(All...)> {
  static constexpr size_t count = sizeof...(All);
  static_assert(offset_among<typename Held<void(All)>::Layout...>(count) <= sizeof(typename Types::call),
                "a fake with expectations cannot stand under #pragma pack");

  template <size_t Index>
  struct At {
    static constexpr size_t offset = offset_among<typename Held<void(All)>::Layout...>(Index);
    using Input = Matchers<typename Nth<Index, All...>::Type, offset>;
    using Output = Writes<typename Nth<Index, All...>::Type, offset>;
  };
};

}  // namespace detail
}  // namespace manx

#define MANX_NAME_FAKE_TYPES(name)                                                                  \
  typedef ::manx::detail::Parameters<MANX_FAKE_TYPES(name)> ManxParameters __attribute__((unused)); \
  typedef MANX_FAKE_TYPE(name, indices) ManxIndices __attribute__((unused))
#define MANX_PARAMETER_COUNT ManxParameters::count
#define MANX_NAME_ARGUMENT(number)                                                                 \
  typedef typename ManxParameters::template At<ManxParameters::count - number>::Input ManxArgument \
      __attribute__((unused))
#define MANX_NAME_PARAMETER(name) \
  typedef typename ManxParameters::template At<offsetof(ManxIndices, name)>::Output ManxArgument

#define MANX_NAME_EXPECTED_RESULTS(...) \
  MANX_REFUSING(MANX_NARROW_FIELDS, MANX_NAME_RESULTS(manx_draft.misfit, __VA_ARGS__))
#define MANX_WITH_VALUE(function, ...) \
  MANX_REFUSING(MANX_NARROW_FIELDS, ManxArgument::function(manx_draft, __VA_ARGS__))(void) 0

#define MANX_MATCH_EQUAL(...) MANX_WITH_VALUE(equal, __VA_ARGS__)
#define MANX_MATCH_ORDER(check, value) ManxArgument::template order<check>(manx_draft, value)
#define MANX_MATCH_NEAR(value, tolerance) \
  ManxArgument::template numbers<manx_match_near, MANX_IS_NEAR>(manx_draft, value, tolerance)
#define MANX_MATCH_BITS(mask, bits) \
  ManxArgument::template numbers<manx_match_bits, MANX_IS_BITS>(manx_draft, mask, bits)
#define MANX_MATCH_PREDICATE(...) ManxArgument::that(manx_draft, __VA_ARGS__)
#define MANX_MATCH_NOT_NULL(unused) ManxArgument::not_null(manx_draft)
#define MANX_MATCH_ADDRESS(pointer) ManxArgument::address(manx_draft, pointer)
#define MANX_MATCH_STRING(text) ManxArgument::string(manx_draft, text)
#define MANX_MATCH_BLOCK(first, bytes) ManxArgument::block(manx_draft, first, MANX_SIZE(bytes))
#define MANX_MATCH_ARRAY(first, count) ManxArgument::array(manx_draft, first, MANX_SIZE(count))
#define MANX_MATCH_POINTEE(...) MANX_WITH_VALUE(points_to, __VA_ARGS__)
#define MANX_WRITE_VALUE(...) MANX_WITH_VALUE(value, __VA_ARGS__)
#define MANX_WRITE_ARRAY(first, count) ManxArgument::array(manx_draft, first, MANX_SIZE(count))
#define MANX_WRITE_BLOCK(first, bytes) ManxArgument::block(manx_draft, first, MANX_SIZE(bytes))

#endif
