#include "format/values.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include "support/text.hpp"
#include "wire/messages.hpp"

namespace manx {
namespace {

__extension__ using Signed128 = __int128;

std::string show_decimal(const Value& value) {
  const Unsigned128 number = integer_of(value);
  return is_signed(value.kind) ? fmt::to_string(static_cast<Signed128>(number)) : fmt::to_string(number);
}

std::string show_integer(const Value& value) {
  const Unsigned128 number = integer_of(value);
  if (is_signed(value.kind) && static_cast<Signed128>(number) < 0) return show_decimal(value);
  int digits = 2;
  while (digits < 32 && number >> (4 * digits) != 0) digits *= 2;
  return fmt::format("{} (0x{:0{}x})", number, number, digits);
}

std::string show_real(const Value& value, std::span<const Value> peers) {
  const auto width = [](const Value& other) -> size_t {
    if (other.kind == MANX_KIND_FLOAT) return sizeof(float);
    return is_real(other) ? other.bytes.size() : sizeof(double);
  };
  size_t widest = width(value);
  for (const Value& peer : peers) widest = std::max(widest, width(peer));
  const long double number = real_of(value);
  if (widest == sizeof(float)) return fmt::format("{}", static_cast<float>(number));
  return widest == sizeof(double) ? fmt::format("{}", static_cast<double>(number))
                                  : fmt::format("{}", number);
}

long double from_binary128(Unsigned128 bits) {
  const Unsigned128 leading_one = Unsigned128{1} << 112;
  const Unsigned128 fraction = bits & (leading_one - 1);
  const int exponent = static_cast<int>(bits >> 112 & 0x7fff);
  long double size = fraction != 0 ? NAN : INFINITY;
  if (exponent != 0x7fff)
    size = std::ldexp(static_cast<long double>(exponent != 0 ? fraction | leading_one : fraction),
                      std::max(exponent, 1) - 16383 - 112);
  return bits >> 127 != 0 ? -size : size;
}

}  // namespace

bool is_integer(const Value& value) {
  return is_signed(value.kind) || value.kind == MANX_KIND_UNSIGNED || value.kind == MANX_KIND_UNSIGNED_128 ||
         value.kind == MANX_KIND_BOOL;
}

bool is_real(const Value& value) {
  return value.kind >= MANX_KIND_FLOAT && value.kind <= MANX_KIND_LONG_DOUBLE;
}

Unsigned128 integer_of(const Value& value) {
  const bool negative = is_signed(value.kind) && !value.bytes.empty() && (value.bytes.back() & 0x80) != 0;
  const bool is_narrow = value.bytes.size() < sizeof(Unsigned128);
  return load<Unsigned128>(value.bytes) |
         (negative && is_narrow ? ~Unsigned128{0} << 8 * value.bytes.size() : 0);
}

// Any other long double that is wider than a double comes from a PC image, whose layout is the runner's own.
long double real_of(const Value& value) {
  if (!is_real(value)) {
    return is_signed(value.kind) ? static_cast<long double>(static_cast<Signed128>(integer_of(value)))
                                 : static_cast<long double>(integer_of(value));
  }
  if (value.bytes.size() == sizeof(Unsigned128) + 1) return from_binary128(load<Unsigned128>(value.bytes));
  if (value.bytes.size() == sizeof(float)) return load<float>(value.bytes);
  return value.bytes.size() == sizeof(double) ? load<double>(value.bytes) : load<long double>(value.bytes);
}

std::string show_hex(std::string_view bytes) {
  return fmt::format("{:02x}",
                     fmt::join(std::span(reinterpret_cast<const uint8_t*>(bytes.data()), bytes.size()), " "));
}

std::string show(const Value& value, std::span<const Value> peers) {
  const char* const cut = value.bytes.size() >= MANX_WIRE_WINDOW_BYTES ? "..." : "";
  switch (value.kind) {
    case MANX_KIND_BOOL:
      return integer_of(value) != 0 ? "true" : "false";
    case MANX_KIND_POINTER:
      return integer_of(value) == 0 ? "NULL" : fmt::format("{:#010x}", integer_of(value));
    case MANX_KIND_NULL:
      return "NULL";
    case MANX_KIND_STRING:
      return quote(value.bytes) + cut;
    case MANX_KIND_TEXT:
      return printable(value.bytes) + cut;
    default:
      if (is_real(value)) return show_real(value, peers);
      return is_integer(value) ? show_integer(value) : fmt::format("bytes {}{}", show_hex(value.bytes), cut);
  }
}

std::optional<std::string> show_enumerator(const Value& value, const Enumerators& enumerators) {
  if (enumerators.empty() || !is_integer(value)) return std::nullopt;
  const std::string number = show_decimal(value);
  std::vector<std::string> names;
  for (const auto& [name, decimal] : enumerators) {
    if (decimal == number) names.push_back(printable(name));
  }
  return names.empty() ? std::nullopt
                       : std::optional(fmt::format("{} ({})", fmt::join(names, " or "), number));
}

std::string show_printed(std::span<const Value> values) {
  if (values.size() == 1) return show(values[0]);
  std::string text;
  for (size_t index = 0; index < values.size(); ++index) {
    const Value& value = values[index];
    // A C string comes as its address and then its text.
    const bool text_follows = index + 1 < values.size() && (values[index + 1].kind == MANX_KIND_STRING ||
                                                            values[index + 1].kind == MANX_KIND_NULL);
    if (value.kind == MANX_KIND_POINTER && text_follows) continue;
    text += is_integer(value) && value.kind != MANX_KIND_BOOL ? show_decimal(value) : show(value);
  }
  return text;
}

}  // namespace manx
