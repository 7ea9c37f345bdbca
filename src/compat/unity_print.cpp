// unity_print.cpp: what a suite prints through Unity becomes its test's output.
#include <manx/arch.h>
#include <manx/compat/unity.h>

namespace {

void print_digits(unsigned long long number, unsigned base, int min_digits) {
  if (number >= base || min_digits > 1) print_digits(number / base, base, min_digits - 1);
  manx_unity_put("0123456789ABCDEF"[number % base]);
}

}  // namespace

void manx_unity_put(int byte) {
  const auto narrow = static_cast<uint8_t>(byte);
  manx_core_print(&narrow, 1);
}

void UnityPrintLen(const char* text, size_t size) {
  size_t count = 0;
  while (text != nullptr && count < size && text[count] != 0) ++count;
  manx_core_print(reinterpret_cast<const uint8_t*>(text), count);
}

void UnityPrint(const char* text) { UnityPrintLen(text, SIZE_MAX); }

void UnityMessage(const char* message, size_t /*line*/) {
  UnityPrint(message);
  manx_unity_put('\n');
}

void UnityPrintNumber(long long number) {
  const auto bits = static_cast<unsigned long long>(number);
  if (number < 0) manx_unity_put('-');
  print_digits(number < 0 ? -bits : bits, 10, 1);
}

void UnityPrintNumberUnsigned(unsigned long long number) { print_digits(number, 10, 1); }

void UnityPrintNumberHex(unsigned long long number, char digits) {
  print_digits(digits < 16 ? number & ((1ULL << 4 * digits) - 1) : number, 16, digits < 16 ? digits : 16);
}

void UnityPrintMask(unsigned long long mask, unsigned long long number) {
  for (int bit = 8 * sizeof(int); --bit >= 0;)
    manx_unity_put((mask >> bit & 1) == 0 ? 'X' : '0' + static_cast<int>(number >> bit & 1));
}

void UnityPrintNumberByStyle(long long number, int style) {
  const auto bits = static_cast<unsigned long long>(number);
  if ((style & UNITY_DISPLAY_RANGE_INT) != 0) return UnityPrintNumber(number);
  if ((style & UNITY_DISPLAY_RANGE_UINT) != 0) return UnityPrintNumberUnsigned(bits);
  UnityPrint("0x");
  UnityPrintNumberHex(bits, static_cast<char>(2 * (style & 15)));
}

// Seven digits, without the C library, whose printf may lack them or fill the flash.
void UnityPrintFloat(double number) {
  if (__builtin_isnan(number)) return UnityPrint("nan");
  if (number < 0) manx_unity_put('-');
  double size = __builtin_fabs(number);
  if (size == 0 || __builtin_isinf(size)) return UnityPrint(size == 0 ? "0" : "inf");
  int exponent = 6;  // of the first digit
  for (; size >= 9999999.5; ++exponent) size /= 10;
  for (; size < 999999.95; --exponent) size *= 10;
  auto digits = static_cast<unsigned long long>(2 * size + 1) / 2;
  const bool is_scientific = exponent < -4 || exponent > 6;
  int decimals = is_scientific ? 6 : 6 - exponent;
  for (; decimals > 0 && digits % 10 == 0; digits /= 10) --decimals;
  unsigned long long unit = 1;
  for (int place = 0; place < decimals; ++place) unit *= 10;
  print_digits(digits / unit, 10, 1);
  if (decimals > 0) {
    manx_unity_put('.');
    print_digits(digits % unit, 10, decimals);
  }
  if (!is_scientific) return;
  UnityPrint(exponent < 0 ? "e-" : "e+");
  print_digits(static_cast<unsigned>(__builtin_abs(exponent)), 10, 2);
}
