// printer.h: shows a C++ value of any type when a check fails.
//
// A type supplies its own printer with a function that argument-dependent lookup finds:
//
//   void manx_print(manx::Printer& out, const Point& point) { out << "x=" << point.x << " y=" << point.y; }
//
// A printer sends values and the runner formats them, so it needs no heap and no streams.
#ifndef MANX_DETAIL_PRINTER_H
#define MANX_DETAIL_PRINTER_H
#include <manx/detail/calls.h>

namespace manx {
namespace detail {

template <bool Condition, class T>
struct Enable {};
template <class T>
struct Enable<true, T> {
  using Type = T;
};
template <bool Condition, class T = void>
using If = typename Enable<Condition, T>::Type;

// A type that may have operators of its own, or a pointer to a member.
template <class T>
struct IsObject {
  static constexpr bool value = __is_class(T) || __is_union(T);
};
template <class Member, class Class>
struct IsObject<Member Class::*> : IsObject<Class> {};
template <class T>
struct IsObject<T&> : IsObject<T> {};
template <class T>
struct IsObject<const T> : IsObject<T> {};
template <class T>
struct IsObject<volatile T> : IsObject<T> {};
template <class T>
struct IsObject<const volatile T> : IsObject<T> {};

// Of the overloads that apply, the highest rank wins.
template <int N>
struct Rank : Rank<N - 1> {};
template <>
struct Rank<0> {};

}  // namespace detail

class Printer {
 public:
  // A long string or container is shown from a little before its element `first_of_interest`.
  explicit Printer(size_t first_of_interest = 0) : first_of_interest_(first_of_interest) {}

  Printer& operator<<(const char* words) {
    manx_send_string(MANX_KIND_TEXT, words);
    return *this;
  }
  template <class T>
  Printer& operator<<(const T& value) {
    print(value);
    return *this;
  }

  template <class T>
  void print(const T& value) {
    print(value, detail::Rank<4>());
  }

  template <class T>
  detail::If<detail::Traits<T>::is_scalar> print_scalar(T value) {
    manx_send_value(detail::Traits<T>::wide_kind, &value,
                    sizeof value);  // NOLINT(bugprone-sizeof-expression)
  }
  void print_scalar(const char* text) {
    manx_send_value(MANX_KIND_POINTER, &text, sizeof text);
    manx_send_string(MANX_KIND_STRING, text);
  }
  void print_scalar(decltype(nullptr) /*null*/) { print_scalar(static_cast<const void*>(nullptr)); }
  void print_scalar(char* text) { print_scalar(static_cast<const char*>(text)); }

 private:
  enum { max_elements = 32 };

  template <class T>
  auto print(const T& value, detail::Rank<4> /*own*/) -> decltype(manx_print(*this, value), void()) {
    manx_print(*this, value);
  }

  template <class T>
  auto print(const T& value, detail::Rank<3> /*scalar*/)
      -> detail::If<!detail::IsObject<T>::value, decltype(this->print_scalar(value))> {
    print_scalar(value);
  }

  template <class T>
  auto print(const T& value, detail::Rank<2> /*string*/)
      -> decltype(static_cast<const char*>(value.data()), value.length(), void()) {
    const size_t skipped = skip(MANX_WIRE_WINDOW_BYTES);
    send_some(MANX_KIND_STRING, value.data() + skipped, value.length() - skipped);
  }

  template <class T>
  auto print(const T& value, detail::Rank<1> /*container*/)
      -> decltype(value.begin() != value.end(), void()) {
    int count = 0;
    *this << "{";
    size_t skipped = skip(max_elements);
    for (const auto& element : value) {
      if (skipped != 0) {
        --skipped;
        continue;
      }
      if (count != 0) *this << ", ";
      if (++count > max_elements) break;
      print(element);
    }
    *this << (count > max_elements ? "...}" : "}");
  }

  template <class T>
  void print(const T& value, detail::Rank<0> /*anything*/) {
    send_some(MANX_KIND_BYTES, __builtin_addressof(value), sizeof value);
  }

  // How many elements to pass over, if only `room` are shown.
  size_t skip(size_t room) {
    const size_t count = first_of_interest_ < room ? 0 : first_of_interest_ - room / 2;
    first_of_interest_ = 0;
    if (count == 0) return 0;
    *this << "(";
    manx_send_value(MANX_KIND_UNSIGNED, &count, sizeof count);
    *this << " alike) ";
    return count;
  }

  static void send_some(int kind, const volatile void* bytes, size_t size) {
    const size_t most = MANX_WIRE_WINDOW_BYTES;
    manx_send_value(kind, const_cast<const void*>(bytes), size < most ? size : most);
  }

  size_t first_of_interest_;
};

}  // namespace manx
#endif
