#include "image/symbol_names.hpp"

#include <fmt/format.h>
#include <manx/detail/records.h>

#include "support/text.hpp"

namespace manx {
namespace {

constexpr std::string_view symbol_prefix = MANX_SYMBOL_PREFIX;
constexpr std::string_view symbol_separator = MANX_SYMBOL_SEPARATOR;

std::string_view unqualified(std::string_view function) {
  function = function.substr(0, function.find_first_of("(."));
  const size_t scope = function.rfind("::");
  return scope == npos ? function : function.substr(scope + 2);
}

}  // namespace

std::optional<TestSymbol> parse_test_symbol(std::string_view function) {
  function = unqualified(function);
  const size_t suite_end = function.find(symbol_separator, symbol_prefix.size());
  if (!function.starts_with(symbol_prefix) || suite_end == npos) return std::nullopt;
  const std::string_view rest = function.substr(suite_end + symbol_separator.size());
  return TestSymbol{function.substr(symbol_prefix.size(), suite_end - symbol_prefix.size()),
                    rest.substr(0, rest.find(symbol_separator)),
                    rest.ends_with(MANX_SYMBOL_SEPARATOR "body")};
}

std::string symbol_of(const TestSymbol& test) {
  return fmt::format(MANX_SYMBOL_PREFIX "{}" MANX_SYMBOL_SEPARATOR "{}{}", test.suite, test.name,
                     test.is_body ? MANX_SYMBOL_SEPARATOR "body" : "");
}

std::optional<std::string> written_name(std::string_view function) {
  const std::string_view name = unqualified(function);
  for (const auto& [prefix, macro] :
       {std::pair<std::string_view, std::string_view>(MANX_SYMBOL_SETUP, "SETUP"),
        {MANX_SYMBOL_TEARDOWN, "TEARDOWN"}}) {
    if (name.starts_with(prefix)) return fmt::format("{}({})", macro, name.substr(prefix.size()));
  }
  const std::optional<TestSymbol> test = parse_test_symbol(name);
  return test ? std::optional(fmt::format("{}.{}", test->suite, test->name)) : std::nullopt;
}

bool is_table_symbol(std::string_view symbol) { return symbol == MANX_SYMBOL_STEPS || written_name(symbol); }

}  // namespace manx
