#include "format/check_text.hpp"

#include <fmt/format.h>

#include <cmath>

#include <algorithm>
#include "format/values.hpp"

namespace manx {
namespace {

using Values = std::span<const Value>;

struct Wording {
  ManxCheck check;
  std::string_view suffix;
  std::string_view relation;
};

constexpr Wording wordings[] = {
    {MANX_IS_EQ, "_EQ", ""},         {MANX_IS_NE, "_NE", "not "},       {MANX_IS_LT, "_LT", "< "},
    {MANX_IS_LE, "_LE", "<= "},      {MANX_IS_GT, "_GT", "> "},         {MANX_IS_GE, "_GE", ">= "},
    {MANX_IS_TRUE, "", ""},          {MANX_IS_FALSE, "_FALSE", ""},     {MANX_IS_NEAR, "_NEAR", ""},
    {MANX_IS_STR, "_STR", ""},       {MANX_IS_MEM, "_MEM", ""},         {MANX_IS_ARRAY, "_ARRAY", ""},
    {MANX_IS_BITS, "_BITS", ""},     {MANX_IS_THROWS, "_THROWS", ""},   {MANX_IS_FAULTS, "_FAULTS", ""},
    {MANX_IS_RESETS, "_RESETS", ""}, {MANX_IS_ASSERTS, "_ASSERTS", ""},
};

Wording wording_of(ManxCheck check) {
  const auto* found = std::ranges::find(wordings, check, &Wording::check);
  return found != std::end(wordings) ? *found : Wording{check, "", ""};
}

std::string row(std::string_view label, std::string_view text) {
  constexpr size_t label_columns = 10;
  return std::string("\n    ").append(label).append(label_columns - label.size(), ' ').append(text);
}

std::string rows(std::string_view actual, std::string_view expected) {
  return row("actual", actual) + row("expected", expected);
}

// Two numbers, or what a printer gave for each operand.
std::string describe_pair(Values values, ManxCheck check) {
  const auto next = std::ranges::find(values, MANX_KIND_NEXT, &Value::kind);
  if (next == values.end() && values.size() != 2) return "";
  const std::string actual =
      next != values.end() ? show_printed({values.begin(), next}) : show(values[0], values);
  const std::string expected =
      next != values.end() ? show_printed({next + 1, values.end()}) : show(values[1], values);
  std::string text = rows(actual, std::string(wording_of(check).relation) + expected);
  if (std::ranges::any_of(values,
                          [](const Value& value) { return is_real(value) && std::isnan(real_of(value)); })) {
    text += row("note", "NaN equals nothing, and is neither less nor greater");
  } else if (actual == expected && (check == MANX_IS_EQ || check == MANX_IS_ARRAY)) {
    text += row("note", "they differ in something that is not shown");
  }
  return text;
}

size_t first_difference(const Value& actual, const Value& expected) {
  return static_cast<size_t>(std::ranges::mismatch(actual.bytes, expected.bytes).in1 - actual.bytes.begin());
}

std::string describe_strings(uint64_t offset, const Value& actual, const Value& expected) {
  const auto show_window = [&](const Value& window) {
    if (window.kind == MANX_KIND_NULL) return show(window);
    return (offset != 0 ? "..." : "") + show({MANX_KIND_STRING, window.bytes});
  };
  std::string text = rows(show_window(actual), show_window(expected));
  if (actual.kind == MANX_KIND_NULL || expected.kind == MANX_KIND_NULL) return text;
  return text + row("differs", fmt::format("at index {}", offset + first_difference(actual, expected)));
}

std::string describe_blocks(uint64_t offset, const Value& actual, const Value& expected) {
  constexpr size_t row_bytes = 16;
  const bool has_null = actual.kind == MANX_KIND_NULL || expected.kind == MANX_KIND_NULL;
  const size_t at = has_null ? 0 : first_difference(actual, expected);
  const size_t first = at - std::min<size_t>(at, (offset + at) % row_bytes);
  const auto show_row = [&](const Value& window) {
    if (window.kind == MANX_KIND_NULL) return show(window);
    return show_hex(window.bytes.substr(first, row_bytes)) +
           (window.bytes.size() > first + row_bytes ? " ..." : "");
  };
  std::string text = rows(show_row(actual), show_row(expected));
  if (has_null) return text;
  return text + row("differs", fmt::format("{:>{}} at byte {}", "^^", 3 * (at - first) + 2, offset + at));
}

std::string describe_count(const Value& count) { return row("count", show(count) + ", which no block has"); }

std::string describe_index(const Value& index) {
  if (index.kind != MANX_KIND_BYTES) return fmt::format("at index {}", integer_of(index));
  const size_t half = index.bytes.size() / 2;
  return fmt::format("in row {}, at element {}",
                     integer_of({MANX_KIND_UNSIGNED, index.bytes.substr(0, half)}),
                     integer_of({MANX_KIND_UNSIGNED, index.bytes.substr(half)}));
}

std::string describe_arrays(Values values) {
  if (values.empty()) return row("actual", "the rows of the two arrays differ in shape");
  if (values.size() < 3) return describe_count(values[0]);
  if (values.size() == 3 && (values[1].kind == MANX_KIND_NULL || values[2].kind == MANX_KIND_NULL))
    return rows(show(values[1]), show(values[2]));
  return describe_pair(values.subspan(1), MANX_IS_ARRAY) + row("differs", describe_index(values[0]));
}

std::string describe_bits(Values values) {
  const Unsigned128 value = integer_of(values[0]);
  const Unsigned128 mask = integer_of(values[1]);
  const Unsigned128 bits = integer_of(values[2]);
  // A negative operand arrives widened. Its upper ones would only hide the rest.
  const auto narrow = [](Unsigned128 number, const Value& from) {
    const Unsigned128 upper =
        (~Unsigned128{0} >> (128 - 8 * std::clamp<size_t>(from.bytes.size(), 8, 16))) >> 31 << 31;
    return (number & upper) == upper ? number & UINT32_MAX : number;
  };
  return rows(fmt::format("{:#04x} (of {:#04x})", value & mask, narrow(value, values[0])),
              fmt::format("{:#04x}", bits & mask)) +
         row("mask", fmt::format("{:#04x}", narrow(mask, values[1])));
}

}  // namespace

std::string_view macro_suffix(ManxCheck check) { return wording_of(check).suffix; }

std::string describe_values(const CheckEvent& failure) {
  const Values values = failure.values;
  const auto first = values.empty() ? 0 : static_cast<uint64_t>(integer_of(values[0]));
  const bool has_three = values.size() == 3;
  switch (failure.check) {
    case MANX_IS_TRUE:
      return rows("false", "true");
    case MANX_IS_FALSE:
      return rows("true", "false");
    case MANX_IS_NEAR:
      return has_three ? describe_pair(values.first(2), failure.check) + row("within", show(values[2])) : "";
    case MANX_IS_STR:
      return has_three ? describe_strings(first, values[1], values[2]) : "";
    case MANX_IS_MEM:
      if (values.size() == 1) return describe_count(values[0]);
      return has_three ? describe_blocks(first, values[1], values[2]) : "";
    case MANX_IS_BITS:
      return has_three ? describe_bits(values) : "";
    case MANX_IS_ARRAY:
      return describe_arrays(values);
    case MANX_IS_THROWS:
      return row("actual", first != 0 ? "it threw another type" : "it threw nothing");
    case MANX_IS_FAULTS:
      return row("actual", "the statement ended without a fault");
    case MANX_IS_RESETS:
      return row("actual", "the statement ended without a reset");
    default:
      return describe_pair(values, failure.check);
  }
}

}  // namespace manx
