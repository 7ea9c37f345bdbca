#include "plan/literals.hpp"

#include <fmt/format.h>

#include <charconv>

#include <algorithm>
#include "support/text.hpp"
#include "wire/messages.hpp"

namespace manx {
namespace {

bool take_prefix(std::string_view& text, std::string_view prefix) {
  if (!text.starts_with(prefix)) return false;
  text.remove_prefix(prefix.size());
  return true;
}

// Returns whether it was a minus.
bool take_sign(std::string_view& text) {
  return !take_prefix(text, "+") && (take_prefix(text, "-") || take_prefix(text, "\u2212"));
}

std::string read_integer(std::string_view written, const Parameter& parameter) {
  if (written.starts_with('\'')) {
    // A character is its byte, whether char is signed or not.
    if (std::optional<std::string> bytes = unquote(written); bytes && bytes->size() == 1) {
      return bytes->append(parameter.size - 1, '\0');
    }
  }
  const std::string lower = lower_case(written);
  std::string_view text = lower;
  const bool negative = take_sign(text);
  const int base = take_prefix(text, "0x") ? 16 : take_prefix(text, "0b") ? 2 : 10;
  Unsigned128 magnitude = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), magnitude, base);
  // A spreadsheet adds one or two zero decimals. Three could be a thousands group.
  const std::string_view suffix(end, text.end());
  const bool has_plain_end = suffix == ".0" || suffix == ".00" || suffix.find_first_not_of("ul") == npos;
  if (error == std::errc::invalid_argument || !has_plain_end) {
    throw BadLiteral{"is not a whole number", "write it like 42, -7, 0x2a, 0b101 or 'c', with no separators"};
  }

  const bool has_sign = is_signed(parameter.kind);
  const Unsigned128 highest = ~Unsigned128{0} >> (128 - 8 * parameter.size + (has_sign ? 1 : 0));
  const Unsigned128 lowest = has_sign ? highest + 1 : 0;
  if (error != std::errc() || magnitude > (negative ? lowest : highest)) {
    throw BadLiteral{fmt::format("is out of range for {}", parameter.type),
                     fmt::format("give a value from {}{} to {}", has_sign ? "-" : "", lowest, highest), true};
  }
  return std::string(bytes_of(negative ? -magnitude : magnitude, parameter.size));
}

std::string read_bool(std::string_view written) {
  const std::string text = lower_case(written);
  if (text == "true" || text == "yes" || text == "1") return {'\1'};
  if (text == "false" || text == "no" || text == "0") return {'\0'};
  throw BadLiteral{"is not a truth value", "write true, false, 1 or 0"};
}

template <class Real>
std::string read_real(std::string_view written, const Parameter& parameter) {
  const std::string lower = lower_case(written);
  std::string_view text = lower;
  const bool negative = take_sign(text);
  const auto format = take_prefix(text, "0x") ? std::chars_format::hex : std::chars_format::general;
  Real value = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), value, format);
  const std::string_view suffix(end, text.end());
  if (error == std::errc::invalid_argument || text.starts_with('-') || !(suffix.empty() || suffix == "f")) {
    throw BadLiteral{"is not a number", "write it like 1.5, -2e3, inf or nan, with no separators"};
  }
  if (error != std::errc()) {
    throw BadLiteral{fmt::format("is out of range for {}", parameter.type),
                     "give a value that the type can hold", true};
  }
  return std::string(bytes_of(negative ? -value : value));
}

std::string read_quoted(std::string_view text) {
  std::optional<std::string> bytes = unquote(text);
  if (!bytes) throw BadLiteral{"has an escape that is not known", R"(use \n, \t, \", \\ or \x1b)"};
  return *bytes;
}

std::string read_string(std::string_view text) {
  return text.starts_with('"') || text.starts_with('\'') ? read_quoted(text) : std::string(text);
}

std::string read_bytes(std::string_view written) {
  if (written.starts_with('"')) return read_quoted(written);
  const std::string lower = lower_case(written);
  std::string_view text = lower;
  std::string bytes;
  bool valid = take_prefix(text, "hex:");
  for (; valid && !(text = trim(text)).empty(); text.remove_prefix(std::min<size_t>(text.size(), 2))) {
    unsigned char byte = 0;
    valid =
        text.size() >= 2 && std::from_chars(text.data(), text.data() + 2, byte, 16).ptr == text.data() + 2;
    bytes += static_cast<char>(byte);
  }
  if (!valid)
    throw BadLiteral{"is not a byte string", "write it like hex:00ff, with two digits for each byte"};
  return bytes;
}

}  // namespace

std::string read_literal(std::string_view text, const Parameter& parameter) {
  switch (parameter.kind) {
    case MANX_KIND_SIGNED:
    case MANX_KIND_UNSIGNED:
    case MANX_KIND_SIGNED_128:
    case MANX_KIND_UNSIGNED_128:
      if (parameter.size == 0 || parameter.size > sizeof(Unsigned128)) break;
      return read_integer(text, parameter);
    case MANX_KIND_BOOL:
      return read_bool(text);
    case MANX_KIND_FLOAT:
      return read_real<float>(text, parameter);
    case MANX_KIND_DOUBLE:
      return read_real<double>(text, parameter);
    case MANX_KIND_STRING:
      return read_string(text);
    case MANX_KIND_BYTES:
      return read_bytes(text);
    default:
      break;
  }
  throw BadLiteral{fmt::format("cannot be sent as a {}", parameter.type),
                   "use an integer, bool, float, double, const char * or manx_bytes, or give it in a CASE"};
}

}  // namespace manx
