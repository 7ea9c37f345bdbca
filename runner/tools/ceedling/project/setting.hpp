// setting.hpp: a YAML file as a tree, in which each value knows its file and line.
#pragma once
#include <string>
#include <string_view>
#include <vector>

#include "support/error.hpp"

namespace manx::ceedling {

using Words = std::vector<std::string>;

// What asks for another kind of value than there is throws InputError.
struct Setting {
  enum class Kind { nothing, text, list, map };

  Kind kind = Kind::nothing;
  std::string key;  // in a map, without the colon of a Ruby symbol
  std::string value;
  std::vector<Setting> items;
  std::string file;
  int line = 0;

  explicit operator bool() const { return kind != Kind::nothing; }

  // Nothing, if there is no such key.
  const Setting& operator[](std::string_view name) const;
  [[nodiscard]] const std::vector<Setting>& entries() const;

  [[nodiscard]] std::string text(std::string_view otherwise = "") const;
  [[nodiscard]] bool is_boolean() const;
  [[nodiscard]] bool is_true(bool otherwise = false) const;

  // The text, or a symbol's name.
  [[nodiscard]] std::string name() const;
  // A name among `choices`, of which the first is the default.
  [[nodiscard]] std::string choice(const Words& choices) const;

  // The values of a list and of the lists in it, or the one value.
  [[nodiscard]] std::vector<const Setting*> leaves() const;
  [[nodiscard]] Words texts() const;

  [[noreturn]] void refuse(std::string_view cause, std::string_view next) const;
};

// `file` is only for messages. Throws InputError.
Setting parse_yaml(std::string_view text, const std::string& file);

// Maps are merged key by key, lists are joined, and any other value is replaced.
void merge(Setting& into, const Setting& more, bool new_items_go_first);

}  // namespace manx::ceedling
