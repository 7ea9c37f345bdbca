#include "support/text.hpp"

#include <fmt/format.h>
#include <utf8cpp/utf8.h>

#include <algorithm>
#include <cctype>
#include <charconv>
#include <mutex>
#include <unordered_set>

namespace manx {
namespace {

constexpr std::string_view escape_letters = "abefnrtv\\\"'?";
constexpr std::string_view escaped_bytes = "\a\b\x1b\f\n\r\t\v\\\"'?";

constexpr auto is_plain_ascii = [](char c) { return c >= ' ' && c <= '~'; };

bool is_harmless(char32_t code) {
  const bool reorders_text = (code >= 0x2028 && code <= 0x202e) || (code >= 0x2066 && code <= 0x2069);
  return code >= 0xa0 && !reorders_text && code != 0xfffe && code != 0xffff;
}

// The length of the printable character that `text` starts with, or 0.
size_t printable_length(std::string_view text) {
  if (is_plain_ascii(text[0])) return 1;
  const char* next = text.data();
  if (utf8::find_invalid(next, next + std::min<size_t>(text.size(), 4)) == next) return 0;
  return is_harmless(utf8::unchecked::next(next)) ? static_cast<size_t>(next - text.data()) : 0;
}

// Reads the escape after a backslash. Unlike C, \x takes two digits at most, so "\x00face" is usable.
bool unescape(std::string_view& text, std::string& bytes) {
  if (const size_t letter = escape_letters.find(text[0]); letter != std::string_view::npos) {
    bytes += escaped_bytes[letter];
    text.remove_prefix(1);
    return true;
  }
  const bool is_hex = text[0] == 'x';
  const std::string_view digits = is_hex ? text.substr(1, 2) : text.substr(0, 3);
  unsigned char byte = 0;
  const auto [end, error] = std::from_chars(digits.begin(), digits.end(), byte, is_hex ? 16 : 8);
  bytes += static_cast<char>(byte);
  text.remove_prefix(static_cast<size_t>(end - text.data()));
  return error == std::errc();
}

}  // namespace

std::string printable(std::string_view bytes) {
  std::string text;
  text.reserve(bytes.size());
  while (true) {
    const auto plain = static_cast<size_t>(std::ranges::find_if_not(bytes, is_plain_ascii) - bytes.begin());
    text += bytes.substr(0, plain);
    bytes.remove_prefix(plain);
    if (bytes.empty()) return text;
    if (bytes.starts_with("\r\n")) bytes.remove_prefix(1);
    const size_t length = bytes[0] == '\n' || bytes[0] == '\t' ? 1 : printable_length(bytes);
    if (length == 0) text += fmt::format("\\x{:02x}", static_cast<unsigned char>(bytes[0]));
    text += bytes.substr(0, length);
    bytes.remove_prefix(std::max<size_t>(length, 1));
  }
}

std::string quote(std::string_view bytes) {
  std::string text = "\"";
  while (!bytes.empty()) {
    const size_t length = bytes[0] == '"' || bytes[0] == '\\' ? 0 : printable_length(bytes);
    if (length != 0) {
      text += bytes.substr(0, length);
    } else if (const size_t known = escaped_bytes.find(bytes[0]);
               known != std::string_view::npos && bytes[0] != '\x1b') {
      text += {'\\', escape_letters[known]};
    } else {
      text += fmt::format("\\x{:02x}", static_cast<unsigned char>(bytes[0]));
    }
    bytes.remove_prefix(std::max<size_t>(length, 1));
  }
  return text + '"';
}

size_t closing_quote(std::string_view text, size_t open) {
  for (size_t at = open + 1; at < text.size(); ++at) {
    if (text[at] == text[open]) return at;
    if (text[at] == '\\') ++at;
  }
  return std::string_view::npos;
}

std::optional<std::string> unquote(std::string_view text) {
  std::string bytes;
  do {
    if (!text.starts_with('"') && !text.starts_with('\'')) return std::nullopt;
    const size_t close = closing_quote(text, 0);
    if (close == std::string_view::npos) return std::nullopt;
    for (std::string_view inside = text.substr(1, close - 1); !inside.empty();) {
      const char next = inside[0];
      inside.remove_prefix(1);
      if (next != '\\') {
        bytes += next;
      } else if (!unescape(inside, bytes)) {
        return std::nullopt;
      }
    }
    text = trim(text.substr(close + 1));
  } while (!text.empty());
  return bytes;
}

std::string_view trim(std::string_view text) {
  const size_t first = text.find_first_not_of(" \t\r\n");
  if (first == std::string_view::npos) return {};
  return text.substr(first, text.find_last_not_of(" \t\r\n") + 1 - first);
}

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  return lower;
}

bool contains(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

bool is_word_byte(char c) { return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_'; }

std::string_view word_at(std::string_view text, size_t at) {
  return {text.begin() + at, std::find_if_not(text.begin() + at, text.end(), is_word_byte)};
}

std::vector<std::string_view> split(std::string_view text, std::string_view separators) {
  std::vector<std::string_view> pieces;
  for (size_t first = 0; first < text.size();) {
    const size_t end = std::min(text.find_first_of(separators, first), text.size());
    if (end > first) pieces.push_back(text.substr(first, end - first));
    first = end + 1;
  }
  return pieces;
}

std::string indent(std::string_view text, std::string_view prefix) {
  std::string lines;
  for (size_t first = 0; first < text.size();) {
    const size_t end = std::min(text.find('\n', first), text.size());
    lines.append(prefix).append(text.substr(first, end - first)) += '\n';
    first = end + 1;
  }
  return lines;
}

std::string abridge(std::string_view text) {
  constexpr size_t most = 120;
  return text.size() <= most ? std::string(text) : std::string(text.substr(0, most)) + "...";
}

std::string count_of(size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string_view intern(std::string text) {
  static std::mutex turn;
  static std::unordered_set<std::string> texts;
  const std::scoped_lock lock(turn);
  return *texts.insert(std::move(text)).first;
}

}  // namespace manx
