// kinds.h: finds the ManxKind of a type at compile time, in C and in C++.
#ifndef MANX_DETAIL_KINDS_H
#define MANX_DETAIL_KINDS_H
#include <manx/detail/base.h>
#include <manx/wire.h>

// A byte string: the type of a parameter that a test list writes as hex:00ff.
typedef struct manx_bytes {
  const uint8_t* data;
  size_t size;
} manx_bytes;

#ifdef __SIZEOF_INT128__
__extension__ typedef __int128 ManxWidestSigned;
__extension__ typedef unsigned __int128 ManxWidestUnsigned;
#else
typedef long long ManxWidestSigned;
typedef unsigned long long ManxWidestUnsigned;
#endif

#ifndef __cplusplus

// One word each, since every comparison parses them twice.
typedef long long ManxLong;
typedef unsigned long long ManxUnsignedLong;

// The types that a number has once it is widened.
// clang-format off
#ifdef __SIZEOF_INT128__
#define MANX_WIDE_KINDS                                                                                   \
  ManxLong: MANX_KIND_SIGNED, ManxUnsignedLong: MANX_KIND_UNSIGNED, float: MANX_KIND_FLOAT,               \
  double: MANX_KIND_DOUBLE, long double: MANX_KIND_LONG_DOUBLE, ManxWidestSigned: MANX_KIND_SIGNED_128,   \
  ManxWidestUnsigned: MANX_KIND_UNSIGNED_128
#else
#define MANX_WIDE_KINDS                                                                     \
  ManxLong: MANX_KIND_SIGNED, ManxUnsignedLong: MANX_KIND_UNSIGNED, float: MANX_KIND_FLOAT, \
  double: MANX_KIND_DOUBLE, long double: MANX_KIND_LONG_DOUBLE
#endif

#define MANX_STORED_KIND(x, ...)                                                                            \
  __extension__ _Generic((x), _Bool: MANX_KIND_BOOL, char: (char)-1 < 1 ? MANX_KIND_SIGNED : MANX_KIND_UNSIGNED, \
    signed char: MANX_KIND_SIGNED, short: MANX_KIND_SIGNED, int: MANX_KIND_SIGNED, long: MANX_KIND_SIGNED,  \
    unsigned char: MANX_KIND_UNSIGNED, unsigned short: MANX_KIND_UNSIGNED, unsigned: MANX_KIND_UNSIGNED,    \
    unsigned long: MANX_KIND_UNSIGNED, MANX_WIDE_KINDS, __VA_ARGS__)

#define MANX_TYPE_KIND(type)                                                                        \
  (MANX_STORED_KIND(*(type*)0, char*: MANX_KIND_STRING, const char*: MANX_KIND_STRING,              \
                    manx_bytes: MANX_KIND_BYTES, default: MANX_KIND_OTHER))
// clang-format on

#define MANX_POINTER_TO(type, address) (type*)(address)
#define MANX_BYTES(...) ((manx_bytes){(const uint8_t[]){__VA_ARGS__}, sizeof((const uint8_t[]){__VA_ARGS__})})

#else

namespace manx {
namespace detail {

// `Wide` is the type that carries the value through a variadic call.
template <int Kind, class WideType = void, bool FitsWord = false>
struct Described {
  static constexpr int kind = Kind;
  static constexpr bool is_scalar = Kind != MANX_KIND_OTHER && Kind != MANX_KIND_BYTES;
  static constexpr bool is_pointer = Kind == MANX_KIND_POINTER || Kind == MANX_KIND_STRING;
  static constexpr int wide_kind = is_pointer ? int{MANX_KIND_POINTER} : Kind;
  static constexpr bool fits_word = FitsWord;
  using Wide = WideType;
};

template <class T>
struct Traits;
template <class T, bool IsEnum>
struct EnumOrOther : Described<MANX_KIND_OTHER> {};
template <class T>
struct EnumOrOther<T, true> : Traits<__underlying_type(T)> {};

template <class T>
struct Traits : EnumOrOther<T, __is_enum(T)> {};
template <class T>
struct Traits<const T> : Traits<T> {};
template <class T>
struct Traits<volatile T> : Traits<T> {};
template <class T>
struct Traits<const volatile T> : Traits<T> {};
template <class T>
struct Traits<T*> : Described<MANX_KIND_POINTER, const volatile void*, true> {};

template <class T, bool IsSigned = (T(-1) < T(1))>
struct Integer : Described<MANX_KIND_SIGNED, long long, sizeof(T) <= sizeof(long)> {};
template <class T>
struct Integer<T, false> : Described<MANX_KIND_UNSIGNED, unsigned long long, sizeof(T) <= sizeof(long)> {};

#define MANX_DESCRIBE(type, ...) \
  template <>                    \
  struct Traits<type> : __VA_ARGS__ {};
#define MANX_DESCRIBE_INTEGER(type) MANX_DESCRIBE(type, Integer<type>)
// clang-format off
MANX_EACH(MANX_DESCRIBE_INTEGER, char, signed char, unsigned char, wchar_t, char16_t, char32_t, short,
          unsigned short, int, unsigned, long, unsigned long, long long, unsigned long long)
#ifdef __cpp_char8_t
MANX_DESCRIBE_INTEGER(char8_t)
#endif
#ifdef __SIZEOF_INT128__
MANX_DESCRIBE(ManxWidestSigned, Described<MANX_KIND_SIGNED_128, ManxWidestSigned>)
MANX_DESCRIBE(ManxWidestUnsigned, Described<MANX_KIND_UNSIGNED_128, ManxWidestUnsigned>)
#endif
MANX_DESCRIBE(bool, Described<MANX_KIND_BOOL, unsigned long long, true>)
MANX_DESCRIBE(float, Described<MANX_KIND_FLOAT, double>)
MANX_DESCRIBE(double, Described<MANX_KIND_DOUBLE, double>)
MANX_DESCRIBE(long double, Described<MANX_KIND_LONG_DOUBLE, long double>)
MANX_DESCRIBE(decltype(nullptr), Described<MANX_KIND_POINTER, const volatile void*, true>)
MANX_DESCRIBE(char*, Described<MANX_KIND_STRING, const volatile void*, true>)
MANX_DESCRIBE(const char*, Described<MANX_KIND_STRING, const volatile void*, true>)
MANX_DESCRIBE(manx_bytes, Described<MANX_KIND_BYTES>)
// clang-format on

template <uint8_t... Bytes>
manx_bytes bytes() {
  static const uint8_t data[] = {Bytes...};
  return {data, sizeof data};
}

}  // namespace detail
}  // namespace manx

#define MANX_TYPE_KIND(type) ::manx::detail::Traits<type>::kind
#define MANX_POINTER_TO(type, address) static_cast<type*>(address)
#define MANX_BYTES(...) (::manx::detail::bytes<__VA_ARGS__>())

#endif
#endif
