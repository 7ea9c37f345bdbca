// fake_method.h: what one line of FAKE_METHOD declares and defines in its class.
//
// The object has one byte for it. The FAKE macros find NAME_0fake and NAME_0types through the object, as they
// do for a function through its namespace.
#ifndef MANX_DETAIL_FAKE_METHOD_H
#define MANX_DETAIL_FAKE_METHOD_H
#include <manx/detail/mock_types.h>

struct ManxNoResult;

namespace manx {
namespace detail {

// How a result is queued, as `Kept`, and taken from bytes that are zero if the test gave none.
template <class T, bool IsBytes = is_bytes<T>>
struct ReturnedByValue {
  using Kept = T;
  static T take(const void* room, const ManxFake* /*fake*/, const void* /*caller*/) {
    return *static_cast<const T*>(room);
  }
};

template <class T>
struct ReturnedByValue<T, false> {
  struct Kept {
    template <class Value, class = If<__is_constructible(T, Value&&) && !__is_same(Value, Kept)>>
    Kept(Value&& value) : object(keep<T>(static_cast<Value&&>(value))) {}  // NOLINT(bugprone-forwarding-*)
    T* object;
  };

  static T take(const void* room, const ManxFake* fake, const void* caller) {
    T* const object = static_cast<const Kept*>(room)->object;
    if (object == nullptr) return make(Case<__is_constructible(T)>(), fake, caller);
    return give(Case<can_copy<T>>(), *object);
  }

 private:
  static T make(Case<true> /*has_default*/, const ManxFake* /*fake*/, const void* /*caller*/) { return T(); }
  static T make(Case<false> /*has_default*/, const ManxFake* fake, const void* caller) {
    manx_fake_lacks_result(fake, caller);
  }
  static T give(Case<true> /*can_copy*/, const T& object) { return object; }
  static T give(Case<false> /*can_copy*/, T& object) { return static_cast<T&&>(object); }
};

template <class T>
struct Returned : ReturnedByValue<Plain<T>> {
  static constexpr size_t bytes = sizeof(typename Returned::Kept);  // NOLINT(bugprone-sizeof-expression)
};
template <class T>
struct Returned<T&> {
  using Kept = typename Stored<void(T&)>::Result;
  static constexpr size_t bytes = sizeof(Kept);
  static T& take(const void* room, const ManxFake* fake, const void* caller) {
    T* const object = static_cast<const Kept*>(room)->address;
    if (object == nullptr) manx_fake_lacks_result(fake, caller);
    return *object;
  }
};
template <>
struct Returned<void> {
  using Kept = ManxNoResult;
  static constexpr size_t bytes = 0;
  static void take(const void* /*room*/, const ManxFake* /*fake*/, const void* /*caller*/) {}
};

// As manx_fake_enter fills it.
template <class T>
struct MethodAnswer {
  // A type's alignment divides its size.
  static constexpr size_t bits = Returned<T>::bytes | 64;
  alignas(bits & (0 - bits)) uint8_t room[Returned<T>::bytes + 1];

  template <class Body, class... Arguments>
  T give(Body body, const ManxFake* fake, const void* caller, Arguments&&... arguments) {
    if (body != nullptr && room[Returned<T>::bytes] == 0) return body(static_cast<Arguments&&>(arguments)...);
    if (body != nullptr) (void)body(static_cast<Arguments&&>(arguments)...);
    return Returned<T>::take(room, fake, caller);
  }
};

// A copy would have calls of its own, which the test never sees.
template <class Types, class Result>
class MethodFake {
 public:
  constexpr MethodFake() = default;
  MethodFake(const MethodFake&) = delete;
  MethodFake& operator=(const MethodFake&) = delete;

  // As for a function's NAME_0fake, the address is that of a ManxFake.
  const ManxFake* operator&() const {
    MANX_USE_HOOK(fake);
    return manx_fake_of_method(&is_known_, Types::indices::manx_name(), sizeof(typename Types::call),
                               alignof(typename Types::call), Returned<Result>::bytes);
  }

 private:
  mutable bool is_known_ = false;
};

}  // namespace detail
}  // namespace manx

// The list has the parameters, any qualifiers, and an empty item.
#define MANX_DEFINE_METHOD(specifier, alias, type, name, ...)                                             \
  struct MANX_OF_FAKE(alias, _0call) {                                                                    \
    MANX_LIST_OR(MANX_METHOD_FIELD_ITEM, char manx_none;, __VA_ARGS__)                                    \
  };                                                                                                      \
  struct MANX_OF_FAKE(alias, _0indices) {                                                                 \
    MANX_EACH(MANX_INDEX_ITEM, __VA_ARGS__)                                                               \
    MANX_UNCOUNTED static const char* manx_name() { return MANX_EXPAND_QUOTE(alias); }                    \
  };                                                                                                      \
  typedef MANX_TYPE(type) (*MANX_OF_FAKE(alias, _0body))(MANX_FAKE_PARAMETERS(__VA_ARGS__));              \
  typedef ::manx::detail::FakeTypes<MANX_TYPE(type)(MANX_FAKE_PARAMETERS(__VA_ARGS__)),                   \
                                    MANX_OF_FAKE(alias, _0call),                                          \
                                    typename ::manx::detail::Returned<type>::Kept,                        \
                                    MANX_OF_FAKE(alias, _0body), MANX_OF_FAKE(alias, _0indices)>          \
      MANX_OF_FAKE(alias, _0all);                                                                         \
  __attribute__((unused)) static MANX_OF_FAKE(alias, _0all) MANX_OF_FAKE(alias, _0types)() { return {}; } \
  __attribute__((noinline)) MANX_UNCOUNTED MANX_TYPE(type) name(MANX_FAKE_PARAMETERS(__VA_ARGS__))        \
      MANX_EACH(MANX_QUALIFIER_ITEM, __VA_ARGS__) specifier {                                             \
    const MANX_OF_FAKE(alias, _0call) manx_call = {MANX_LIST(MANX_PASS_ITEM, 0, __VA_ARGS__)};            \
    const ManxFake* const manx_fake = MANX_FAKE_OF(alias);                                                \
    const void* const manx_caller = __builtin_return_address(0);                                          \
    ::manx::detail::MethodAnswer<type> manx_answer;                                                       \
    const ManxFunction manx_body = manx_fake_enter(manx_fake, &manx_call, manx_answer.room, manx_caller); \
    return manx_answer.give(reinterpret_cast<MANX_OF_FAKE(alias, _0body)>(manx_body), manx_fake,          \
                            manx_caller MANX_EACH(MANX_FORWARD_ITEM, __VA_ARGS__));                       \
  }                                                                                                       \
  ::manx::detail::MethodFake<MANX_OF_FAKE(alias, _0all), type> MANX_OF_FAKE(alias, _0fake)

#define MANX_METHOD_FIELD_ITEM(item) MANX_FOR_PARAMETER(MANX_METHOD_FIELD, item)
#define MANX_METHOD_FIELD(type, name) typename ::manx::detail::Held<void(MANX_TYPE(type))>::Field name;
#define MANX_FORWARD_ITEM(item) MANX_FOR_PARAMETER(MANX_FORWARD, item)
#define MANX_FORWARD(type, name) , static_cast<decltype(name)&&>(name)
#define MANX_QUALIFIER_ITEM(item) \
  MANX_CALL_WITH(MANX_IF_PARAMETER(item, MANX_NOTHING, MANX_SECOND_OF_TWO), ~, item)

#endif
