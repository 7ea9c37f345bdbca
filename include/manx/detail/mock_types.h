// mock_types.h: what expectations and faked methods need to know of a C++ type, with no standard header.
#ifndef MANX_DETAIL_MOCK_TYPES_H
#define MANX_DETAIL_MOCK_TYPES_H
#include <manx/detail/fake_definition.h>
#include <manx/detail/given_cpp.h>
#include <manx/detail/mock_calls.h>

namespace manx {
namespace detail {

struct Place {
  void* address;
};

}  // namespace detail
}  // namespace manx

inline void* operator new(size_t /*size*/, ::manx::detail::Place place) { return place.address; }
inline void operator delete(void* /*object*/, ::manx::detail::Place /*place*/) {}

namespace manx {
namespace detail {

template <int N>
struct Case {};

template <class T>
constexpr bool is_const = __is_same(T, const T);
template <class T>
constexpr bool can_copy = __is_constructible(T, const T&);
template <class T>
constexpr bool is_bytes = __is_trivially_copyable(T) && (can_copy<T> || !IsObject<T>::value);

// Stands in a call's record for an argument that does not outlive the call.
template <class T>
class Borrowed {
 public:
  Borrowed(T& object) : manx_address(__builtin_addressof(object)) {}

 private:
  __attribute__((unused)) T* manx_address;
};

// How a call's record holds a parameter. `Seen` is what a matcher gets.
template <class T, bool IsBytes = is_bytes<T>>
struct HeldByValue {
  using Field = T;
  using Layout = T;
  using Seen = const T;
  static constexpr bool is_indirect = false;
};
template <class T>
struct HeldByValue<T, false> {
  using Field = Borrowed<T>;
  using Layout = void*;
  using Seen = const T;
  static constexpr bool is_indirect = true;
};
template <class Signature>
struct Held;
template <class T>
struct Held<void(T)> : HeldByValue<T> {};
template <class T>
struct Held<void(T&&)> : HeldByValue<T, false> {};
template <class T>
struct Held<void(T&)> : HeldByValue<T, false> {
  using Field = T&;
  using Seen = T;
};

template <class T>
void destroy(void* object) {
  static_cast<T*>(object)->~T();
}

// Makes a T that lasts to the end of the test.
template <class T, class Value>
T* keep(Value&& value) {
  MANX_USE_HOOK(mock);
  ManxKeptObject* const kept = manx_mock_keep(sizeof(T), alignof(T));
  T* const object = ::new (Place{kept->object}) T(static_cast<Value&&>(value));
  kept->destroy = destroy<T>;
  return object;
}

}  // namespace detail
}  // namespace manx

#endif
