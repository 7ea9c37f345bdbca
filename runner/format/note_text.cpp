#include "format/note_text.hpp"

#include <fmt/printf.h>

#include <algorithm>
#include "format/values.hpp"
#include "support/text.hpp"
#include "wire/messages.hpp"

namespace manx {
namespace {

constexpr int max_width = 999;

struct NoteArgument {
  const Value* value;
  const Value* text;  // what a char pointer points to
};

std::vector<NoteArgument> arguments_of(std::span<const Value> values) {
  std::vector<NoteArgument> arguments;
  for (const Value& value : values) {
    if (!arguments.empty() && (value.kind == MANX_KIND_STRING || value.kind == MANX_KIND_NULL)) {
      arguments.back().text = &value;
    } else {
      arguments.push_back({&value, nullptr});
    }
  }
  return arguments;
}

// `style` is the flags, width and precision.
std::string convert(const std::string& style, std::string_view length, char letter,
                    const NoteArgument& argument) {
  const Value& value = *argument.value;
  auto number = static_cast<uint64_t>(integer_of(value));
  const auto as = [&](const char* conversion, const auto& what) {
    return fmt::sprintf("%" + style + conversion, what);
  };
  if (letter == 's' && argument.text != nullptr)
    return as("s", argument.text->kind == MANX_KIND_NULL ? "(null)" : argument.text->bytes);
  if (contains("aAeEfFgG", {&letter, 1}))
    return as(std::string{letter}.c_str(), static_cast<double>(real_of(value)));
  const auto upper = static_cast<int64_t>(integer_of(value) >> 64);
  const bool is_negative = is_signed(value.kind) && upper < 0;
  const bool fits_64_bits = is_negative ? upper == -1 && number > INT64_MAX : upper == 0;
  if (is_real(value) || !fits_64_bits || letter == 's' || letter == 'p') return show(value);
  if (letter == 'c') return as("c", static_cast<char>(number));
  if (letter == 'd' || letter == 'i')
    return is_negative || number <= INT64_MAX ? as("d", static_cast<int64_t>(number)) : as("u", number);
  if (is_negative && length != "ll" && static_cast<int64_t>(number) >= INT32_MIN) {
    number &= length == "hh" ? 0xff : length == "h" ? 0xffff : UINT32_MAX;
  }
  return as(std::string{letter}.c_str(), number);
}

std::string_view take_all_of(std::string_view& text, std::string_view letters) {
  const std::string_view taken = text.substr(0, text.find_first_not_of(letters));
  text.remove_prefix(taken.size());
  return taken;
}

}  // namespace

std::string format_note(std::string_view format, std::span<const Value> values) {
  const std::vector<NoteArgument> arguments = arguments_of(values);
  size_t next = 0;
  const auto take_size = [&]() -> std::string {
    if (!format.starts_with('*')) return std::string(take_all_of(format, "0123456789").substr(0, 3));
    format.remove_prefix(1);
    const int size = next < arguments.size() ? static_cast<int>(integer_of(*arguments[next++].value)) : 0;
    return std::to_string(std::clamp(size, 0, max_width));
  };

  std::string text;
  for (size_t percent = 0; (percent = format.find('%')) != npos;) {
    text += format.substr(0, percent);
    const char* const start = format.data() + percent;
    format.remove_prefix(percent + 1);
    std::string style(take_all_of(format, "-+ #0"));
    style += take_size();
    if (!take_all_of(format, ".").empty()) style += '.' + take_size();
    const std::string_view length = take_all_of(format, "hlLjzt");
    const std::string_view letter = format.substr(0, 1);
    format.remove_prefix(letter.size());
    if (letter == "%") {
      text += '%';
    } else if (!letter.empty() && contains("diouxXcspaAeEfFgG", letter) && next < arguments.size()) {
      text += convert(style, length, letter[0], arguments[next++]);
    } else {
      text.append(start, format.data());
    }
  }
  text += format;
  for (; next < arguments.size(); ++next)
    text += ' ' + show(arguments[next].text != nullptr ? *arguments[next].text : *arguments[next].value);
  return text;
}

}  // namespace manx
