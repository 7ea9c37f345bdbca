#include "tools/ceedling/mocks/comparisons.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdint>

#include "support/text.hpp"
#include "tools/ceedling/project/expansion.hpp"

namespace manx::ceedling {
namespace {

std::string key_of(const std::string& type) { return replaced(replaced(type, " *", "*"), " ", "_"); }

// The bytes of a whole number that an assertion looks at. Empty for any other assertion.
std::string width_of(const std::string& kind) {
  static const std::regex sized("(?:INT|UINT|HEX)(8|16|32|64)");
  if (std::smatch bits; std::regex_match(kind, bits, sized)) return std::to_string(std::stoi(bits[1]) / 8);
  if (kind == "INT" || kind == "UINT") return "sizeof(UNITY_INT)";
  return kind == "PTR" ? "sizeof(void*)" : "";
}

}  // namespace

Comparisons::Comparisons(const MockOptions& options, const MockedHeader& header) : options_(options) {
  for (const auto& [type, kind] : options.treat_as) {
    kinds_[key_of(type)] = replaced(kind, "*", "_ARRAY");
    if (!contains(kind, "*")) kinds_[key_of(type) + '*'] = kind + "_ARRAY";
  }
  // What is said of a pointer wins over what follows from its pointee.
  for (const auto& [type, kind] : options.treat_as) kinds_[key_of(type)] = replaced(kind, "*", "_ARRAY");
  for (const auto& [type, kind] : header.helper_assertions) kinds_[type] = kind;
}

Comparisons::Assertion Comparisons::assertion_for(const Argument& argument) const {
  using Shape = Argument::Shape;
  const std::string key = key_of(argument.written);
  const std::string other = key.ends_with('*') ? key.substr(0, key.size() - 1) : key + '*';
  if (argument.shape == Shape::pointer_to_array) return {"MEMORY_ARRAY"};
  if (argument.shape == Shape::pointer) {
    // CMock does not see two stars in "* const*".
    if ((contains(key, "**") && !argument.is_const) || options_.when_ptr == PointerRule::compare_ptr)
      return {"PTR"};
    if (options_.is_2_7 && std::ranges::count(options_.treat_as_void, other) != 0)
      return {options_.has("array") ? "HEX8_ARRAY" : "PTR"};
  }
  if (kinds_.contains(key) && !kinds_.at(key).ends_with("_ARRAY_ARRAY")) return {kinds_.at(key)};
  if (argument.shape == Shape::address) return {"PTR"};
  if (!kinds_.contains(key) && kinds_.contains(other))
    return {kinds_.at(other), key.ends_with('*') ? "*" : "&"};
  if (!options_.compares_unknown_bytes) {
    throw InputError(
        {}, fmt::format("no assertion compares a {}, and :memcmp_if_unknown is off", argument.written),
        "add the type to :treat_as, or give it a helper assertion");
  }
  if (key.ends_with('*') && argument.pointee.empty()) return {"PTR"};
  return {options_.has("array") ? "MEMORY_ARRAY" : "MEMORY", key.ends_with('*') ? "" : "&"};
}

int Comparisons::usual_depth(const Argument& argument) const {
  return argument.shape == Argument::Shape::string && !contains(assertion_for(argument).kind, "_ARRAY") ? 0
                                                                                                        : 1;
}

std::optional<Rule> Comparisons::rule_for(const Argument& argument) const {
  const auto [kind, access] = assertion_for(argument);
  const std::string own_size = fmt::format("sizeof({})", argument.type);
  const bool has_depth = options_.has("array") && argument.has_elements();
  if (kind.starts_with("MEMORY") && access == "&") return Rule{"manx_match_value", own_size};
  if (!access.empty()) return std::nullopt;
  if (kind == "STRING" && argument.shape == Argument::Shape::string)
    return Rule{has_depth ? "manx_cmock_match_text" : "manx_match_string", "0", true};
  if (const std::string width = width_of(kind);
      !width.empty() && (argument.is_whole_number || kind == "PTR") && !argument.is_struct &&
      !(has_depth && argument.shape == Argument::Shape::string))
    return Rule{"manx_match_value", fmt::format("MANX_CMOCK_MIN({}, {})", own_size, width)};

  if (!argument.has_elements() || argument.pointee.empty() || argument.pointee_bytes > UINT16_MAX)
    return std::nullopt;
  const std::string element_size = fmt::format("sizeof({})", argument.pointee);
  const char* function = !has_depth                                ? "manx_match_array"
                         : options_.when_ptr == PointerRule::smart ? "manx_cmock_match_smart"
                                                                   : "manx_cmock_match_data";
  if (kind == "MEMORY_ARRAY" || (kind == "MEMORY" && !has_depth)) return Rule{function, element_size, true};
  const std::string width = kind == "INT_ARRAY" || kind == "UINT_ARRAY" ? "sizeof(int)"
                            : kind.ends_with("_ARRAY") ? width_of(replaced(kind, "_ARRAY", ""))
                                                       : "";
  if (width.empty()) return std::nullopt;
  // Of a bool*, CMock reads a whole int.
  return Rule{function,
              argument.pointee_bytes > 0 ? fmt::format("MANX_CMOCK_MIN({}, {})", element_size, width) : width,
              true};
}

std::string Comparisons::statements_for(const Argument& argument) const {
  const Assertion chosen = assertion_for(argument);
  const auto assertion = [&](std::string_view kind, std::string_view more) {
    return fmt::format(
        "UNITY_TEST_ASSERT_EQUAL_{0}({1}manx_e, {1}manx_a, {2}manx_cmock_line, MANX_CMOCK_MISMATCH);", kind,
        chosen.access, more);
  };
  const std::string size =
      fmt::format("sizeof({}), ", argument.pointee.empty() ? argument.type : argument.pointee);
  if (chosen.kind == "MEMORY") return assertion("MEMORY", size);
  if (!contains(chosen.kind, "_ARRAY")) {
    if (argument.shape != Argument::Shape::string || !options_.has("array"))
      return assertion(chosen.kind, "");
    return fmt::format("if (manx_depth == 0) {{ {} }} else {{ {} }}", assertion(chosen.kind, ""),
                       assertion("MEMORY", "manx_depth, "));
  }
  std::string elements = assertion(chosen.kind, (chosen.kind == "MEMORY_ARRAY" ? size : "") + "manx_depth, ");
  if (chosen.access == "&") return elements;
  return fmt::format("if (manx_e == 0{}) {{ {} }} else {{ {} }}",
                     options_.when_ptr == PointerRule::smart ? " || manx_depth == 0" : "",
                     assertion("PTR", ""), elements);
}

bool Comparisons::can_be_written(const Argument& argument) const {
  const auto is_pointer = [&](const auto& entry) {
    return entry.first == argument.written && contains(entry.second, "*");
  };
  return !argument.is_const &&
         (argument.has_elements() || std::ranges::any_of(options_.treat_as, is_pointer));
}

}  // namespace manx::ceedling
