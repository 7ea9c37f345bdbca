#include "format.hpp"

#include <limits.h>
#include <stdint.h>

#include "decimal.hpp"

namespace manx::formatting {
namespace {

struct Conversion {
  bool is_left_aligned;
  bool is_zero_filled;
  bool is_alternative;
  char sign;  // for a number that is not negative, or 0
  int width;
  int precision;  // -1 if none is given
  size_t bytes;   // of an integer argument
  char length;    // the last letter of the length modifier, or 0
  char letter;    // in lower case
  bool is_upper;
};

// Gathers characters into parts. With no `write` it only counts them.
class Output {
 public:
  explicit Output(Write write = nullptr, void* destination = nullptr)
      : write_(write), destination_(destination) {}

  void put(char letter) {
    ++count_;
    if (write_ == nullptr) return;
    if (size_ == sizeof part_) flush();
    part_[size_++] = letter;
  }
  void put(const char* text) {
    while (*text != 0) put(*text++);
  }
  void repeat(char letter, int count) {
    for (; count > 0; --count) put(letter);
  }

  // Returns whether all has been written.
  bool flush() {
    is_good_ = is_good_ && write_(destination_, part_, size_);
    size_ = 0;
    return is_good_;
  }

  [[nodiscard]] int count() const { return count_ <= INT_MAX ? static_cast<int>(count_) : -1; }

 private:
  Write write_;
  void* destination_;
  char part_[32];
  size_t size_ = 0;
  size_t count_ = 0;
  bool is_good_ = true;
};

// A field is: spaces, sign, prefix, zeros, body, spaces. The body is made twice, first to be measured.
template <class Body>
void put_field(Output& output, const Conversion& conversion, char sign, const char* prefix, Body body) {
  Output measure;
  if (conversion.width != 0) {
    if (sign != 0) measure.put(sign);
    measure.put(prefix);
    body(measure);
  }
  const int room = conversion.width - measure.count();
  const bool has_zeros = conversion.is_zero_filled && !conversion.is_left_aligned;
  if (!has_zeros && !conversion.is_left_aligned) output.repeat(' ', room);
  if (sign != 0) output.put(sign);
  output.put(prefix);
  if (has_zeros) output.repeat('0', room);
  body(output);
  if (conversion.is_left_aligned) output.repeat(' ', room);
}

char digit_of(uint64_t value, bool is_upper) {
  return static_cast<char>(value < 10 ? '0' + value : (is_upper ? 'A' : 'a') + value - 10);
}

void put_digits(Output& output, uint64_t value, unsigned base, int min_digits, bool is_upper) {
  char digits[64];
  int count = 0;
  for (; value != 0; value /= base) digits[count++] = digit_of(value % base, is_upper);
  output.repeat('0', min_digits - count);
  while (count != 0) output.put(digits[--count]);
}

void put_integer(Output& output, Conversion conversion, uint64_t value, char sign) {
  const char letter = conversion.letter;
  const unsigned base = letter == 'x' ? 16 : letter == 'o' ? 8 : letter == 'b' ? 2 : 10;
  int min_digits = conversion.precision < 0 ? 1 : conversion.precision;
  char prefix[3]{};
  if (conversion.is_alternative && base == 8) {
    int count = 0;
    for (uint64_t rest = value; rest != 0; rest /= 8) ++count;
    if (min_digits <= count) min_digits = count + 1;
  } else if (conversion.is_alternative && base != 10 && value != 0) {
    prefix[0] = '0';
    prefix[1] = conversion.is_upper ? static_cast<char>(letter - 'a' + 'A') : letter;
  }
  conversion.is_zero_filled &= conversion.precision < 0;
  put_field(output, conversion, sign, prefix,
            [&](Output& to) { put_digits(to, value, base, min_digits, conversion.is_upper); });
}

// A wide character outside ASCII has no multibyte form in the "C" locale. Returns false for one.
bool put_text(Output& output, Conversion conversion, const void* text, bool is_wide, size_t size) {
  const auto at = [&](size_t index) -> uint32_t {
    return is_wide ? static_cast<uint32_t>(static_cast<const wchar_t*>(text)[index])
                   : static_cast<const unsigned char*>(text)[index];
  };
  size_t length = 0;
  for (; length != size && (conversion.letter == 'c' || at(length) != 0); ++length) {
    if (is_wide && at(length) > 127) return false;
  }
  conversion.is_zero_filled = false;
  put_field(output, conversion, 0, "", [&](Output& to) {
    for (size_t index = 0; index != length; ++index) to.put(static_cast<char>(at(index)));
  });
  return true;
}

void put_exponent(Output& output, char letter, int exponent, int min_digits) {
  output.put(letter);
  output.put(exponent < 0 ? '-' : '+');
  put_digits(output, static_cast<unsigned>(exponent < 0 ? -exponent : exponent), 10, min_digits, false);
}

constexpr int fraction_bits = 52;

void put_hexadecimal_real(Output& output, const Conversion& conversion, char sign, uint64_t mantissa,
                          int exponent) {
  int digits = fraction_bits / 4;
  if (conversion.precision < 0) {
    for (; digits != 0 && mantissa % 16 == 0; --digits) mantissa /= 16;
  } else if (conversion.precision < digits) {
    const int dropped = 4 * (digits - conversion.precision);
    mantissa = (mantissa + (uint64_t{1} << (dropped - 1)) - 1 + (mantissa >> dropped & 1)) >> dropped;
    digits = conversion.precision;
  }
  put_field(output, conversion, sign, conversion.is_upper ? "0X" : "0x", [&](Output& to) {
    to.put(digit_of(mantissa >> 4 * digits, false));
    if (digits != 0 || conversion.is_alternative) to.put('.');
    put_digits(to, mantissa & ((uint64_t{1} << 4 * digits) - 1), 16, digits, conversion.is_upper);
    to.repeat('0', conversion.precision - digits);
    put_exponent(to, conversion.is_upper ? 'P' : 'p', exponent, 1);
  });
}

// Its digits take 350 bytes of stack, which the other conversions should not need.
__attribute__((noinline)) void put_decimal_real(Output& output, const Conversion& conversion, char sign,
                                                uint64_t mantissa, int exponent) {
  Decimal number(mantissa, exponent);
  int decimals = conversion.precision < 0 ? 6 : conversion.precision;
  if (conversion.letter == 'g' && decimals != 0) --decimals;
  number.round_to((conversion.letter == 'f' ? 0 : number.highest_place()) - decimals);
  const int highest = number.highest_place();
  const bool has_exponent =
      conversion.letter == 'e' || (conversion.letter == 'g' && (highest < -4 || highest > decimals));
  const int unit = has_exponent ? highest : 0;
  if (conversion.letter == 'g') {
    decimals += unit - highest;
    while (!conversion.is_alternative && decimals != 0 && number.digit(unit - decimals) == 0) --decimals;
  }
  put_field(output, conversion, sign, "", [&](Output& to) {
    for (int place = highest > unit ? highest : unit; place >= unit - decimals; --place) {
      to.put(static_cast<char>('0' + number.digit(place)));
      if (place == unit && (decimals != 0 || conversion.is_alternative)) to.put('.');
    }
    if (has_exponent) put_exponent(to, conversion.is_upper ? 'E' : 'e', highest, 2);
  });
}

void put_real(Output& output, Conversion conversion, double value) {
  uint64_t bits = 0;
  __builtin_memcpy(&bits, &value, sizeof bits);
  const char sign = bits >> 63 != 0 ? '-' : conversion.sign;
  const auto biased = static_cast<int>(bits >> fraction_bits & 0x7ff);
  const uint64_t fraction = bits & ((uint64_t{1} << fraction_bits) - 1);
  if (biased == 0x7ff) {
    const char* name =
        fraction != 0 ? (conversion.is_upper ? "NAN" : "nan") : (conversion.is_upper ? "INF" : "inf");
    conversion.is_zero_filled = false;
    return put_field(output, conversion, sign, name, [](Output& /*to*/) {});
  }
  const uint64_t mantissa = biased != 0 ? fraction | uint64_t{1} << fraction_bits : fraction;
  const int exponent = mantissa == 0 ? 0 : (biased != 0 ? biased : 1) - 1023;
  if (conversion.letter == 'a') return put_hexadecimal_real(output, conversion, sign, mantissa, exponent);
  put_decimal_real(output, conversion, sign, mantissa, exponent - fraction_bits);
}

// A va_list may be an array, so it is passed on in a struct.
struct Arguments {
  va_list list;
};

int take_count(const char*& next, Arguments& arguments) {
  if (*next == '*') {
    ++next;
    return va_arg(arguments.list, int);
  }
  constexpr int most = INT_MAX / 16;
  int count = 0;
  for (; *next >= '0' && *next <= '9'; ++next) count = count < most ? count * 10 + (*next - '0') : count;
  return count;
}

Conversion take_conversion(const char*& next, Arguments& arguments) {
  Conversion conversion{};
  for (; *next == '-' || *next == '0' || *next == '#' || *next == '+' || *next == ' ' || *next == '\'';
       ++next) {
    conversion.is_left_aligned |= *next == '-';
    conversion.is_zero_filled |= *next == '0';
    conversion.is_alternative |= *next == '#';
    if (*next == '+' || (*next == ' ' && conversion.sign == 0)) conversion.sign = *next;
  }
  const int width = take_count(next, arguments);
  conversion.is_left_aligned |= width < 0;
  conversion.width = width < 0 ? -width : width;
  const int precision = *next == '.' ? take_count(++next, arguments) : -1;
  conversion.precision = precision < 0 ? -1 : precision;
  conversion.bytes = sizeof(int);
  for (;; conversion.length = *next++) {
    if (*next == 'h') {
      conversion.bytes /= 2;
    } else if (*next == 'l') {
      conversion.bytes = conversion.length == 'l' ? sizeof(long long) : sizeof(long);
    } else if (*next == 'j' || *next == 'L') {
      conversion.bytes = sizeof(long long);
    } else if (*next == 'z' || *next == 't') {
      conversion.bytes = sizeof(size_t);
    } else {
      break;
    }
  }
  conversion.is_upper = *next >= 'A' && *next <= 'Z';
  conversion.letter = conversion.is_upper ? static_cast<char>(*next - 'A' + 'a') : *next;
  return conversion;
}

void convert_integer(Output& output, const Conversion& conversion, Arguments& arguments) {
  uint64_t value = conversion.bytes > sizeof(int) ? va_arg(arguments.list, unsigned long long)
                                                  : va_arg(arguments.list, unsigned);
  const uint64_t top = uint64_t{1} << (8 * conversion.bytes - 1);
  value &= 2 * top - 1;
  if (conversion.letter != 'd' && conversion.letter != 'i') return put_integer(output, conversion, value, 0);
  put_integer(output, conversion, value >= top ? 2 * top - value : value,
              value >= top ? '-' : conversion.sign);
}

// Returns false on an error.
bool convert(Output& output, Conversion conversion, Arguments& arguments) {
  switch (conversion.letter) {
    case 'd':
    case 'i':
    case 'u':
    case 'o':
    case 'x':
    case 'b':
      if (conversion.bytes != 0) convert_integer(output, conversion, arguments);
      return conversion.bytes != 0;
    case 'f':
    case 'e':
    case 'g':
    case 'a':
      put_real(output, conversion,
               conversion.length == 'L' ? static_cast<double>(va_arg(arguments.list, long double))
                                        : va_arg(arguments.list, double));
      return true;
    case 'c': {
      const auto wide = static_cast<wchar_t>(va_arg(arguments.list, int));
      const auto narrow = static_cast<char>(wide);
      const bool is_wide = conversion.length == 'l';
      return put_text(output, conversion, is_wide ? static_cast<const void*>(&wide) : &narrow, is_wide, 1);
    }
    case 's': {
      const void* text = va_arg(arguments.list, const void*);
      const auto size = static_cast<size_t>(conversion.precision);
      if (text == nullptr) return put_text(output, conversion, size >= 6 ? "(null)" : "", false, size);
      return put_text(output, conversion, text, conversion.length == 'l', size);
    }
    case 'p': {
      const auto address = reinterpret_cast<uintptr_t>(va_arg(arguments.list, const void*));
      if (address == 0) return put_text(output, conversion, "(nil)", false, SIZE_MAX);
      conversion.letter = 'x';
      conversion.is_alternative = true;
      put_integer(output, conversion, address, conversion.sign);
      return true;
    }
    case 'n': {
      const int64_t count = output.count();
      __builtin_memcpy(va_arg(arguments.list, void*), &count, conversion.bytes);  // little-endian
      return true;
    }
    case '%':
      output.put('%');
      return true;
    default:
      return false;
  }
}

}  // namespace

int format(Write write, void* destination, const char* pattern, va_list arguments) {
  Output output(write, destination);
  Arguments rest;
  va_copy(rest.list, arguments);
  bool is_good = true;
  for (const char* next = pattern; is_good && *next != 0; ++next) {
    if (*next == '%') {
      is_good = convert(output, take_conversion(++next, rest), rest);
    } else {
      output.put(*next);
    }
  }
  va_end(rest.list);
  return output.flush() && is_good ? output.count() : -1;
}

}  // namespace manx::formatting
