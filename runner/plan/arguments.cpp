#include "plan/arguments.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <utility>

#include <algorithm>
#include <cctype>
#include "image/image.hpp"
#include "plan/literals.hpp"
#include "support/nearest.hpp"
#include "support/text.hpp"

namespace manx {
namespace {

size_t index_of(const Test& test, const std::string& name, Place place) {
  const std::vector<Parameter>& parameters = *test.parameters;
  auto found = std::ranges::find(parameters, name, &Parameter::name);
  if (found == parameters.end()) {
    found = std::ranges::find(parameters, lower_case(name),
                              [](const Parameter& p) { return lower_case(p.name); });
  }
  if (found != parameters.end()) return static_cast<size_t>(found - parameters.begin());
  Nearest nearest(name);
  for (const Parameter& parameter : parameters) nearest.consider(parameter.name);
  throw InputError(place, fmt::format("{} has no parameter '{}'", signature(test), abridge(name)),
                   nearest.advice("leave the argument out"));
}

std::vector<const Argument*> in_parameter_order(const Test& test, std::span<const Argument> arguments,
                                                Place place) {
  std::vector<const Argument*> ordered(test.parameters != nullptr ? test.parameters->size() : 0);
  if (arguments.size() > ordered.size()) {
    throw InputError(place,
                     fmt::format("{} takes {}, but has {}", signature(test),
                                 count_of(ordered.size(), "argument"), arguments.size()),
                     "remove the extra ones, or put quotes around a string that has spaces");
  }
  for (size_t position = 0; position < arguments.size(); ++position) {
    const Argument& argument = arguments[position];
    const size_t index = argument.name.empty() ? position : index_of(test, argument.name, place);
    if (std::exchange(ordered[index], &argument) != nullptr) {
      throw InputError(place,
                       fmt::format("{} is given '{}' twice", signature(test), (*test.parameters)[index].name),
                       "give each argument once, with those by position first");
    }
  }
  if (const auto missing = std::ranges::find(ordered, nullptr); missing != ordered.end()) {
    throw InputError(
        place,
        fmt::format("{} takes {}, and '{}' is missing", signature(test), count_of(ordered.size(), "argument"),
                    (*test.parameters)[static_cast<size_t>(missing - ordered.begin())].name),
        "add it, by position or as NAME=VALUE");
  }
  return ordered;
}

InputError bad_argument(const Test& test, const Parameter& parameter, std::string_view text,
                        const BadLiteral& bad, Place place) {
  return {
      place,
      fmt::format("argument '{}' of {}: '{}' {}", parameter.name, signature(test), abridge(text), bad.cause),
      bad.next};
}

// An enumerator becomes its number, with or without its scope. Anything else stays. Throws BadLiteral.
std::string_view without_enumerator(std::string_view text, const Test& test, const Parameter& parameter) {
  const bool is_name =
      !text.empty() && is_word_byte(text[0]) && std::isdigit(static_cast<unsigned char>(text[0])) == 0;
  if (!is_name || test.image == nullptr ||
      (parameter.kind != MANX_KIND_SIGNED && parameter.kind != MANX_KIND_UNSIGNED))
    return text;
  const Enumerators& values = test.image->enumerators_of(test, parameter);
  if (values.empty()) return text;
  if (const auto found = values.find(text.substr(text.rfind(':') + 1)); found != values.end())
    return found->second;
  Nearest nearest(text);
  for (const auto& value : values) nearest.consider(value.first);
  throw BadLiteral{fmt::format("is not a value of {}", parameter.type), nearest.advice("")};
}

void append_slots(std::string& slots, const Parameter& parameter, std::string_view bytes, size_t word_bytes) {
  if (parameter.kind == MANX_KIND_STRING || parameter.kind == MANX_KIND_BYTES) {
    slots.append(word_bytes, '\0').append(bytes_of(uint64_t{bytes.size()}, word_bytes)).append(bytes) += '\0';
  } else {
    slots += bytes;
  }
  const size_t slot_bytes = 2 * word_bytes;
  slots.resize((slots.size() + slot_bytes - 1) / slot_bytes * slot_bytes);
}

}  // namespace

std::string signature(const Test& test) {
  if (test.parameters == nullptr) return std::string(test.base_name);
  std::vector<std::string> parameters;
  for (const Parameter& parameter : *test.parameters)
    parameters.push_back(fmt::format("{} {}", parameter.type, parameter.name));
  return fmt::format("{}({})", test.base_name, fmt::join(parameters, ", "));
}

Step bind_arguments(const Test& test, std::span<const Argument> arguments, size_t word_bytes, Place place) {
  Step step{&test, std::string(test.base_name), ""};
  const std::vector<const Argument*> ordered = in_parameter_order(test, arguments, place);
  for (size_t index = 0; index < ordered.size(); ++index) {
    const Parameter& parameter = (*test.parameters)[index];
    const Argument& argument = *ordered[index];
    try {
      const bool is_verbatim = argument.is_cell && parameter.kind == MANX_KIND_STRING;
      const std::string bytes =
          is_verbatim ? argument.text
                      : read_literal(without_enumerator(argument.text, test, parameter), parameter);
      append_slots(step.arguments, parameter, bytes, word_bytes);
      step.name += index == 0 ? "(" : ", ";
      step.name += parameter.kind == MANX_KIND_STRING ? quote(bytes) : printable(argument.text);
    } catch (const BadLiteral& bad) {
      throw bad_argument(test, parameter, argument.text, bad, place);
    }
  }
  if (!ordered.empty()) step.name += ')';
  if (step.arguments.size() > MANX_WIRE_ARGUMENT_BYTES) {
    throw InputError(place,
                     fmt::format("the arguments of {} take {} bytes, and the limit is {}", test.base_name,
                                 step.arguments.size(), int{MANX_WIRE_ARGUMENT_BYTES}),
                     "keep large data in the test's source, and pass an index");
  }
  return step;
}

void check_case(const Test& test_case) {
  const std::string_view inside = test_case.name.substr(test_case.base_name.size() + 1);
  const std::vector<std::string_view> texts = split_arguments(inside.substr(0, inside.size() - 1));
  // A macro may stand for several arguments.
  if (texts.size() != test_case.parameters->size()) return;
  for (size_t index = 0; index < texts.size(); ++index) {
    const Parameter& parameter = (*test_case.parameters)[index];
    const bool is_octal = texts[index].starts_with('0') && texts[index].find_first_of("xXbB") != 1;
    const bool is_character = texts[index].starts_with('\'');
    try {
      if (!is_octal && !is_character) read_literal(texts[index], parameter);
    } catch (const BadLiteral& bad) {
      // Anything else is an expression, which only the compiler can read.
      if (bad.is_out_of_range) throw bad_argument(test_case, parameter, texts[index], bad, test_case.place());
    }
  }
}

std::vector<std::string_view> split_arguments(std::string_view text) {
  std::vector<std::string_view> arguments;
  size_t first = 0;
  int depth = 0;
  for (size_t at = 0; at < text.size(); ++at) {
    if (text[at] == '"' || text[at] == '\'') {
      at = std::min(closing_quote(text, at), text.size());
    } else if (text[at] == '(' || text[at] == '{') {
      ++depth;
    } else if (text[at] == ')' || text[at] == '}') {
      --depth;
    } else if (text[at] == ',' && depth == 0) {
      arguments.push_back(trim(text.substr(first, at - first)));
      first = at + 1;
    }
  }
  if (!trim(text).empty()) arguments.push_back(trim(text.substr(first)));
  return arguments;
}

}  // namespace manx
