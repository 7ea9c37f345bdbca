#include <fmt/format.h>

#include <charconv>

#include <algorithm>
#include "image/test.hpp"
#include "support/nearest.hpp"
#include "support/text.hpp"

namespace manx {
namespace {

InputError not_an_option(std::string_view word, Place place) {
  return {place, fmt::format("'{}' is not an option of a test", abridge(word)),
          "write timeout=2s, stack=512, on=BOARD,BOARD, @tag or PARAMETER=0..7, with spaces only between "
          "options"};
}

uint64_t parse_stack_size(std::string_view text, Place place) {
  uint32_t number = 0;
  const bool is_hex = text.starts_with("0x");
  const auto [end, error] =
      std::from_chars(text.begin() + (is_hex ? 2 : 0), text.end(), number, is_hex ? 16 : 10);
  const std::string unit = lower_case({end, text.end()});
  if (error == std::errc()) {
    if (unit.empty() || unit == "b") return number;
    if (unit == "k" || unit == "kb" || unit == "kib") return uint64_t{number} << 10;
    if (unit == "m" || unit == "mb" || unit == "mib") return uint64_t{number} << 20;
  }
  throw InputError(place, fmt::format("'{}' is not a size of stack", abridge(text)),
                   "write stack=512 in bytes, or stack=2k");
}

}  // namespace

TestOptions parse_test_options(std::string_view text, Place place) {
  TestOptions options;
  for (std::string_view word : split(text, " \t")) {
    if (word.ends_with(',')) word.remove_suffix(1);
    const std::string_view key = word.substr(0, word.find('='));
    const std::string_view value = word.substr(std::min(key.size() + 1, word.size()));
    // A parameter may have the name of an option.
    const std::string_view option = contains(value, "..") ? "" : key;
    if (word.starts_with('@') && word.size() > 1 && word.find_first_of("@,", 1) == npos) {
      options.tags.push_back(word);
    } else if (split(value, ",").empty()) {
      throw not_an_option(word, place);
    } else if (option == "timeout") {
      options.timeout = parse_duration(value, place);
    } else if (option == "stack") {
      options.stack_bytes = parse_stack_size(value, place);
    } else if (option == "on") {
      if (value.starts_with('!') || contains(value, ",!") || value.find_first_of("|;&'=@") != npos) {
        throw InputError(place, fmt::format("'{}' is not a list of boards", abridge(value)),
                         "name the boards that the test runs on, with commas, as in on=pc,qemu-*");
      }
      std::ranges::copy(split(value, ","), std::back_inserter(options.boards));
    } else if (option == "elsewhere") {
      std::ranges::copy(split(value, ","), std::back_inserter(options.elsewhere));
    } else {
      options.classes.emplace_back(key, value);
    }
  }
  return options;
}

void check_options(const Test& test) {
  if (test.kind == TestKind::step && test.options->stack_bytes) {
    throw InputError(test.place(), fmt::format("{} is a STEP, so it cannot have stack=", test.name),
                     "limit the stack of its scenario, in a file for --limits");
  }
  for (const auto& [name, classes] : test.options->classes) {
    if (test.parameters != nullptr && std::ranges::count(*test.parameters, name, &Parameter::name) != 0)
      continue;
    Nearest nearest(name);
    for (const std::string_view option : {"timeout", "stack", "on", "elsewhere"}) nearest.consider(option);
    if (test.parameters == nullptr) {
      if (!nearest.is_close() || nearest.best() == name)
        throw not_an_option(fmt::format("{}={}", name, classes), test.place());
      throw InputError(test.place(),
                       fmt::format("'{}={}' is not an option of a test", abridge(name), abridge(classes)),
                       nearest.advice(""));
    }
    for (const Parameter& parameter : *test.parameters) nearest.consider(parameter.name);
    throw InputError(test.place(),
                     fmt::format("'{}' is not an option or a parameter of {}", abridge(name), test.base_name),
                     nearest.advice(""));
  }
}

}  // namespace manx
