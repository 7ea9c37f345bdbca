#include "format/typed_values.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cstdint>
#include <vector>

#include "format/values.hpp"
#include "support/text.hpp"

namespace manx {
namespace {

using TypeKind = ValueType::Kind;

constexpr size_t max_shown_parts = 16;

std::string_view slice(std::string_view bytes, uint64_t first, uint64_t size) {
  return bytes.substr(std::min<uint64_t>(first, bytes.size()), size);
}

std::string show_scalar(const ValueType& type, std::string_view bytes, bool is_brief) {
  Value value{MANX_KIND_BYTES, std::string(bytes.substr(0, MANX_WIRE_WINDOW_BYTES))};
  if (type.kind == TypeKind::real) {
    value.kind = type.size == sizeof(float) ? MANX_KIND_FLOAT : MANX_KIND_DOUBLE;
  } else if (type.kind == TypeKind::pointer) {
    value.kind = MANX_KIND_POINTER;
  } else if (type.kind == TypeKind::boolean) {
    value.kind = MANX_KIND_BOOL;
  } else if (type.kind == TypeKind::integer) {
    value.kind = type.is_signed ? MANX_KIND_SIGNED : MANX_KIND_UNSIGNED;
  }
  std::string text = show_enumerator(value, type.enumerators).value_or(show(value));
  return is_brief ? text.substr(0, text.find(" (")) : text;
}

std::string show_parts(const ValueType& type, std::string_view bytes) {
  const bool is_array = type.kind == TypeKind::array;
  const uint64_t count = is_array ? type.size / type.element->size : type.fields.size();
  std::vector<std::string> parts;
  for (size_t index = 0; index < std::min<uint64_t>(count, max_shown_parts); ++index) {
    if (is_array) {
      parts.push_back(
          show_typed(*type.element, slice(bytes, index * type.element->size, type.element->size), true));
    } else {
      const ValueField& field = type.fields[index];
      parts.push_back((field.name.empty() ? "" : field.name + " = ") +
                      show_typed(field.type, bytes_of_field(field, bytes), true));
    }
  }
  return fmt::format("{{{}{}}}", fmt::join(parts, ", "), count > parts.size() ? ", ..." : "");
}

}  // namespace

std::string bytes_of_field(const ValueField& field, std::string_view record) {
  if (field.bits == 0 || field.bits > 64)
    return std::string(slice(record, field.first_bit / 8, field.type.size));
  const Unsigned128 mask = (Unsigned128{1} << field.bits) - 1;
  Unsigned128 number = load<Unsigned128>(slice(record, field.first_bit / 8, 9)) >> field.first_bit % 8 & mask;
  if (field.type.is_signed && number >> (field.bits - 1) != 0) number |= ~mask;
  return std::string(bytes_of(number).substr(0, field.type.size));
}

std::string show_typed(const ValueType& type, std::string_view bytes, bool is_brief) {
  // What a reference leads to was not sent.
  if (type.kind == TypeKind::reference || type.name.starts_with("Borrowed<")) return "...";
  if (type.kind == TypeKind::array && type.element->name == "char") {
    const std::string_view text = bytes.substr(0, bytes.find_last_not_of('\0') + 1);
    return show({MANX_KIND_STRING, std::string(text.substr(0, MANX_WIRE_WINDOW_BYTES))});
  }
  const bool has_parts = type.kind == TypeKind::record || type.kind == TypeKind::array;
  return has_parts ? show_parts(type, bytes) : show_scalar(type, bytes, is_brief);
}

std::optional<Difference> first_difference(const ValueType& type, std::string_view actual,
                                           std::string_view expected) {
  if (actual == expected) return std::nullopt;
  if (type.kind == TypeKind::record) {
    for (const ValueField& field : type.fields) {
      std::optional<Difference> found =
          first_difference(field.type, bytes_of_field(field, actual), bytes_of_field(field, expected));
      if (found && !field.name.empty()) found->path.insert(0, '.' + field.name);
      if (found) return found;
    }
    return std::nullopt;
  }
  if (type.kind != TypeKind::array)
    return Difference{"", show_typed(type, actual), show_typed(type, expected)};
  const uint64_t size = type.element->size;
  for (uint64_t at = 0; at < type.size; at += size) {
    std::optional<Difference> found =
        first_difference(*type.element, slice(actual, at, size), slice(expected, at, size));
    if (found)
      return Difference{fmt::format("[{}]{}", at / size, found->path), found->actual, found->expected};
  }
  return std::nullopt;
}

}  // namespace manx
