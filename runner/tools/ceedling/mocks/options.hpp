// options.hpp: the :cmock section, with Ceedling's defaults.
#pragma once
#include <map>
#include <regex>

#include "tools/ceedling/project/project.hpp"

namespace manx::ceedling {

enum class PointerRule { compare_data, compare_ptr, smart };

struct MockOptions {
  explicit MockOptions(const Project& project);  // throws InputError

  [[nodiscard]] bool has(const std::string& plugin) const { return plugins.contains(plugin); }

  // "uart.h" of "mock_uart.h", with any folder. Empty if it is not named like a mock.
  [[nodiscard]] std::string original_of(const std::string& name) const;
  [[nodiscard]] std::string mock_of(const std::string& header) const;

  // The lines with which a mock's header starts, given the path of the original.
  [[nodiscard]] std::string lines_around(const std::string& original) const;

  bool is_2_7 = true;  // the CMock of Ceedling 1.1
  std::string prefix;
  std::string suffix;
  std::string extension;
  std::set<std::string> plugins;
  bool is_ordered = true;
  bool fails_on_unexpected = true;
  bool fails_uncaught = false;  // a Throw that no Try catches
  bool mocks_externs = false;
  bool mocks_inlines = false;
  bool reads_expanded_text = false;
  bool needs_prototypes = false;
  bool compares_unknown_bytes = true;
  bool counts_callbacks = true;
  bool checks_before_callback = false;
  PointerRule when_ptr = PointerRule::compare_data;
  std::string weak;
  std::string include_format;

  std::vector<std::pair<std::string, std::string>> treat_as;  // the standard ones first
  std::map<std::string, std::string> treat_as_array;
  Words treat_as_void;
  Words size_types;
  std::string size_names;
  std::regex size_name;
  std::vector<std::regex> strippables;

  Words helpers;  // full paths
  Words before_original;
  Words after_original;
  Words before_header;  // in the mock's source
  Words after_header;
};

}  // namespace manx::ceedling
