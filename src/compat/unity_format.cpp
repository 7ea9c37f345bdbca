// unity_format.cpp: TEST_PRINTF. Its format may be a variable, and its conversions are Unity's own.
#include <manx/compat/unity.h>

namespace {

enum class Length : uint8_t { plain, is_long, is_long_long };

// Flags and widths have no effect, but must not shift the arguments.
Length skip_to_conversion(const char*& format, va_list* values) {
  Length length = Length::plain;
  for (;; ++format) {
    const char c = *format;
    if (c == '*') {
      (void)va_arg(*values, int);
    } else if (c == 'j' || c == 'L' || (c == 'l' && length == Length::is_long)) {
      length = Length::is_long_long;
    } else if (c == 'l' || c == 'z' || c == 't') {
      length = Length::is_long;
    } else if ((c < '0' || c > '9') && c != '.' && c != '-' && c != '+' && c != '#' && c != 'h') {
      return length;
    }
  }
}

long long next_signed(Length length, va_list* values) {
  if (length == Length::is_long_long) return va_arg(*values, long long);
  return length == Length::is_long ? va_arg(*values, long) : long{va_arg(*values, int)};
}

unsigned long long next_unsigned(Length length, va_list* values) {
  if (length == Length::is_long_long) return va_arg(*values, unsigned long long);
  return length == Length::is_long ? va_arg(*values, unsigned long) : 0UL + va_arg(*values, unsigned);
}

void print_conversion(char conversion, Length length, size_t number_bytes, va_list* values) {
  switch (conversion) {
    case 'd':
    case 'i':
      return UnityPrintNumber(next_signed(length, values));
    case 'u':
    case 'o':
      return UnityPrintNumberUnsigned(next_unsigned(length, values));
    case 'b':
      UnityPrint("0b");
      return UnityPrintMask(~0ULL, next_unsigned(length, values));
    case 'x':
    case 'X':
      UnityPrint("0x");
      return UnityPrintNumberHex(next_unsigned(length, values),
                                 static_cast<char>(length == Length::is_long_long ? 16 : 2 * number_bytes));
    case 'p':
      UnityPrint("0x");
      return UnityPrintNumberHex(reinterpret_cast<uintptr_t>(va_arg(*values, void*)), 2 * sizeof(void*));
    case 'e':
    case 'f':
    case 'g':
      return UnityPrintFloat(length == Length::is_long_long
                                 ? static_cast<double>(va_arg(*values, long double))
                                 : va_arg(*values, double));
    case 'c':
      return manx_unity_put(va_arg(*values, int));
    case 's':
      return UnityPrint(va_arg(*values, const char*));
    default:
      if (conversion != '%') manx_unity_put('%');
      return manx_unity_put(conversion);
  }
}

}  // namespace

void manx_unity_printf(size_t number_bytes, const char* format, ...) {
  va_list values;
  va_start(values, format);
  for (; format != nullptr && *format != 0; ++format) {
    if (*format != '%') {
      manx_unity_put(*format);
      continue;
    }
    const Length length = skip_to_conversion(++format, &values);
    if (*format == 0) break;
    print_conversion(*format, length, number_bytes, &values);
  }
  va_end(values);
  manx_unity_put('\n');
}
