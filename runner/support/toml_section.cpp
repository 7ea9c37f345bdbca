#include "support/toml_section.hpp"

// toml++ 3.3 asserts on a bad table name, one line before it reports it.
#define TOML_ASSERT(condition) static_cast<void>(0)

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <toml++/toml.h>

#include <algorithm>
#include <cmath>

#include "support/nearest.hpp"
#include "support/text.hpp"

namespace manx {

namespace {

InputError syntax_error(const toml::parse_error& error, std::string_view text, std::string_view file) {
  const Place place{file, static_cast<int>(error.source().begin.line)};
  for (int line = 1; line < place.line; ++line) text.remove_prefix(text.find('\n') + 1);
  text = text.substr(0, text.find('\n'));
  const auto holds = [&](auto... parts) { return (contains(text, parts) || ...); };
  const std::string_view cause = error.description();
  return {place, "this is not TOML: " + std::string(trim(cause.substr(cause.find(':') + 1))),
          holds("\u201c", "\u201d", "\u2018", "\u2019") ? "replace the curly quotes with straight ones"
          : holds("\\")                                 ? "write a path with /, or between single quotes"
                                                        : "correct the file's TOML; text needs quotes"};
}

}  // namespace

struct TomlSection::Table {
  std::shared_ptr<const toml::table> document;
  const toml::table* entries = nullptr;
  std::string_view file;
  std::vector<std::string> known;

  const toml::node* find(std::string_view key) {
    known.emplace_back(key);
    return entries->get(key);
  }

  [[nodiscard]] Place place_of(const toml::node& node) const {
    return {file, &node == document.get() ? 0 : static_cast<int>(node.source().begin.line)};
  }

  [[nodiscard]] InputError wrong(const toml::node& node, std::string_view key, std::string_view form) const {
    return {place_of(node), fmt::format("'{}' has the wrong type", key), fmt::format("give it {}", form)};
  }

  [[nodiscard]] std::string text_of(const toml::node& node, std::string_view key) const {
    if (!node.is_string()) throw wrong(node, key, "text in quotes");
    return node.as_string()->get();
  }

  [[nodiscard]] TomlSection part(const toml::table& table) const {
    return TomlSection(std::make_shared<Table>(Table{document, &table, file}));
  }
};

TomlSection::TomlSection(std::string_view text, std::string_view file) {
  // toml++ bounds the nesting of values, but overflows the stack on a long dotted key.
  constexpr int max_dots = 1000;
  Place place{file, 1};
  for (int dots = 0; const char c : text) {
    if (c == '\n') ++place.line;
    dots = c == '\n' ? 0 : dots + (c == '.' ? 1 : 0);
    if (dots > max_dots)
      throw InputError(place, fmt::format("the line has over {} dots", max_dots), "split it");
  }
  try {
    const auto document = std::make_shared<const toml::table>(toml::parse(text));
    table_ = std::make_shared<Table>(Table{document, document.get(), file});
  } catch (const toml::parse_error& error) {
    throw syntax_error(error, text, file);
  }
}

void TomlSection::read(std::string_view key, std::string& value) {
  if (const toml::node* node = table_->find(key)) value = table_->text_of(*node, key);
}

void TomlSection::read(std::string_view key, std::vector<std::string>& values) {
  const toml::node* node = table_->find(key);
  if (node == nullptr) return;
  if (!node->is_array()) throw table_->wrong(*node, key, R"(a list, like ["-M", "microbit"])");
  values.clear();
  for (const toml::node& element : *node->as_array()) values.push_back(table_->text_of(element, key));
}

void TomlSection::read(std::string_view key, bool& value) {
  const toml::node* node = table_->find(key);
  if (node == nullptr) return;
  if (!node->is_boolean()) throw table_->wrong(*node, key, "true or false");
  value = node->as_boolean()->get();
}

void TomlSection::read(std::string_view key, Duration& value) {
  const toml::node* node = table_->find(key);
  if (node == nullptr) return;
  if (!node->is_number() && !node->is_string()) throw table_->wrong(*node, key, R"(a time, like "30s")");
  value = parse_duration(node->value_or(fmt::format("{:f}", node->value_or(0.0))), place_of(key));
}

void TomlSection::read(std::string_view key, std::optional<double>& value) {
  const toml::node* node = table_->find(key);
  if (node == nullptr) return;
  value = node->is_integer() ? static_cast<double>(node->as_integer()->get()) : node->value_or<double>(NAN);
  if (!node->is_number() || !std::isfinite(*value))
    throw table_->wrong(*node, key, "a number, with no quotes");
}

void TomlSection::read(std::string_view key, unsigned least, unsigned most, unsigned& value) {
  const toml::node* node = table_->find(key);
  if (node == nullptr) return;
  const std::string form = fmt::format("a whole number from {} to {}", least, most);
  if (!node->is_integer()) throw table_->wrong(*node, key, form);
  const int64_t number = node->as_integer()->get();
  if (number < least || number > most)
    throw InputError(place_of(key), fmt::format("'{}' cannot be {}", key, number), "give it " + form);
  value = static_cast<unsigned>(number);
}

std::optional<size_t> TomlSection::read_choice(std::string_view key,
                                               const std::vector<std::string_view>& choices) {
  const toml::node* node = table_->find(key);
  if (node == nullptr) return std::nullopt;
  const std::string text = table_->text_of(*node, key);
  const auto found = std::ranges::find(choices, text);
  if (found != choices.end()) return static_cast<size_t>(found - choices.begin());
  throw InputError(place_of(key), fmt::format("there is no {} '{}'", key, abridge(text)),
                   fmt::format(R"(set {} to one of "{}")", key, fmt::join(choices, R"(", ")")));
}

TomlSection TomlSection::section(std::string_view key) {
  static const toml::table empty;
  const toml::node* node = table_->find(key);
  if (node != nullptr && !node->is_table())
    throw table_->wrong(*node, key, fmt::format("a section, like [{}]", key));
  return table_->part(node != nullptr ? *node->as_table() : empty);
}

std::vector<TomlSection> TomlSection::sections(std::string_view key) {
  std::vector<TomlSection> found;
  const toml::node* node = table_->find(key);
  if (node == nullptr) return found;
  if (!node->is_array_of_tables())
    throw table_->wrong(*node, key, fmt::format("one or more sections, each under [[{}]]", key));
  for (const toml::node& element : *node->as_array()) found.push_back(table_->part(*element.as_table()));
  return found;
}

bool TomlSection::has(std::string_view key) const { return table_->entries->contains(key); }
bool TomlSection::is_text(std::string_view key) const { return (*table_->entries)[key].is_string(); }
bool TomlSection::is_section(std::string_view key) const { return (*table_->entries)[key].is_table(); }

std::vector<std::string> TomlSection::keys() const {
  std::vector<std::string> names;
  for (const auto& [key, node] : *table_->entries) names.emplace_back(key.str());
  return names;
}

Place TomlSection::place_of(std::string_view key) const {
  const toml::node* node = table_->entries->get(key);
  return table_->place_of(node != nullptr ? *node : *table_->entries);
}

void TomlSection::refuse_other_keys() const {
  for (const std::string& key : keys()) {
    if (std::ranges::count(table_->known, key) != 0) continue;
    Nearest nearest(key);
    for (const std::string& known : table_->known) nearest.consider(known);
    throw InputError(place_of(key), fmt::format("'{}' is not a setting here", abridge(key)),
                     nearest.advice("remove it"));
  }
}

}  // namespace manx
