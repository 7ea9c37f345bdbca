// unity_print.cpp: what a suite prints through Unity becomes its test's output.
#include <manx/arch.h>
#include <manx/compat/unity.h>

namespace {

void print_digits(unsigned long long number, unsigned base, int least_digits) {
  if (number >= base || least_digits > 1) print_digits(number / base, base, least_digits - 1);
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

void UnityPrintNumber(long long number) {
  const auto bits = static_cast<unsigned long long>(number);
  if (number < 0) manx_unity_put('-');
  print_digits(number < 0 ? -bits : bits, 10, 1);
}

void UnityPrintNumberUnsigned(unsigned long long number) { print_digits(number, 10, 1); }

void UnityPrintNumberHex(unsigned long long number, char digits) {
  print_digits(digits < 16 ? number & ((1ULL << 4 * digits) - 1) : number, 16, digits < 16 ? digits : 16);
}
