#include "tools/story/steps/step_library.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>

#include "plan/arguments.hpp"
#include "plan/pattern.hpp"
#include "support/error.hpp"
#include "support/text.hpp"
#include "tools/story/errors.hpp"
#include "tools/story/steps/snippet.hpp"

namespace manx::story {
namespace {

std::string place_text(const Test& test) { return fmt::format("{}:{}", test.file, test.line); }

// As a test list has it.
std::string literal_for(std::string value, const Parameter& parameter) {
  if (parameter.kind == MANX_KIND_STRING) return quote(value);
  if (parameter.kind == MANX_KIND_BYTES && !value.starts_with("hex:")) return quote(value);
  if (parameter.kind == MANX_KIND_BYTES)
    std::erase_if(value, [](char c) { return std::isspace(c & 0xff) != 0; });
  // A digit is its number, as it is for every other whole type.
  if (parameter.type == "char" && value.size() == 1 && std::isdigit(value[0] & 0xff) == 0)
    return std::to_string(int{value[0]});
  const std::string word = lower_case(trim(value));
  if (parameter.kind == MANX_KIND_BOOL && (word == "on" || word == "off")) return word == "on" ? "1" : "0";
  return std::string(trim(value));
}

// The values are checked here, so that an error has the story's line and not the list's.
std::string call_line(const Test& test, const std::vector<std::string>& values, size_t word_bytes,
                      Place place) {
  std::string line(test.name);
  std::vector<Argument> arguments;
  for (size_t index = 0; index < values.size(); ++index) {
    arguments.push_back({"", literal_for(values[index], (*test.parameters)[index])});
    line += ' ' + arguments.back().text;
  }
  bind_arguments(test, arguments, word_bytes, place);
  return line;
}

// The column of each parameter from `first` on. Empty unless they and the columns pair off.
std::vector<size_t> columns_of(const std::vector<Parameter>& parameters, size_t first, const Row& header) {
  std::vector<size_t> columns;
  for (size_t index = first; index < parameters.size(); ++index) {
    const auto column =
        std::ranges::find(header, parameter_name_for(parameters[index].name), parameter_name_for);
    if (column == header.end()) return {};
    columns.push_back(static_cast<size_t>(column - header.begin()));
  }
  return columns.size() == header.size() ? columns : std::vector<size_t>();
}

// The values of each call: those of the sentence, then its doc string, then a row or all of its table.
std::vector<Row> values_of_calls(const Sentence& sentence, Row values, const Test& test, Place place) {
  const std::vector<Parameter>& parameters = *test.parameters;
  if (sentence.doc_string) values.push_back(sentence.doc_string->content);
  const bool has_table = !sentence.table.empty();
  const std::vector<size_t> columns =
      has_table ? columns_of(parameters, values.size(), sentence.table[0]) : std::vector<size_t>();
  if (!columns.empty()) {
    if (sentence.table.size() == 1)
      throw InputError(place, "the step's table has no row under its header", "add one, or remove the step");
    std::vector<Row> calls(sentence.table.size() - 1, values);
    for (size_t row = 1; row < sentence.table.size(); ++row) {
      for (const size_t column : columns) calls[row - 1].push_back(sentence.table[row][column]);
    }
    return calls;
  }
  if (has_table) values.emplace_back();
  for (const Row& row : sentence.table) values.back() += fmt::format("{}\n", fmt::join(row, "\t"));
  if (values.size() == parameters.size() && (!has_table || parameters.back().kind == MANX_KIND_STRING))
    return {values};
  throw InputError(
      place,
      fmt::format("the step has {}{}{}, but its code at {} takes {}",
                  count_of(values.size() - (has_table ? 1 : 0) - (sentence.doc_string ? 1 : 0), "value"),
                  sentence.doc_string ? " and a doc string" : "", has_table ? " and a table" : "",
                  place_text(test), count_of(parameters.size(), "parameter")),
      has_table ? "after the others, give it a parameter named for each column, or one const char*"
                : "give it a parameter for each value, and then a const char* for any doc string");
}

}  // namespace

StepLibrary::StepLibrary(const std::string& image_path) : image_(image_path) {
  std::vector<InputError> errors;
  for (const Test& test : image_.tests()) {
    const auto sentence = image_.sentences().find(test.name);
    if (sentence == image_.sentences().end()) continue;
    try {
      test.tag_hook == TagHook::none ? add_definition(test, sentence->second)
                                     : add_hook(test, sentence->second);
    } catch (const InputError& error) {
      errors.push_back(error);
    }
  }
  throw_all(errors);
}

void StepLibrary::add_definition(const Test& test, const std::string& sentence) {
  std::set<size_t> named_values;
  const auto enum_regex = [&](std::string_view name, size_t index) -> std::string {
    const EnumNames* names = names_of(test, index);
    if (names == nullptr) return "";
    const Parameter& parameter = (*test.parameters)[index];
    if (name != parameter.name && lower_case(name) != lower_case(split(parameter.type, " :").back()))
      return "";
    named_values.insert(index);
    return names->regex();
  };
  Expression expression(sentence, test.place(), enum_regex);
  definitions_.push_back({&test, std::move(expression), std::move(named_values)});
}

void StepLibrary::add_hook(const Test& test, const std::string& tags) {
  if (!test.parameters->empty())
    throw InputError(test.place(), "a hook takes no parameters", "remove them, or make it a GIVEN");
  try {
    hooks_.push_back({&test, TagExpression(tags)});
  } catch (const InputError& error) {
    throw InputError(test.place(), error.summary(), R"(write it like "@battery and not @slow")");
  }
}

const EnumNames* StepLibrary::names_of(const Test& test, size_t index) {
  if (index >= test.parameters->size()) return nullptr;
  const Parameter& parameter = (*test.parameters)[index];
  if (parameter.kind != MANX_KIND_SIGNED && parameter.kind != MANX_KIND_UNSIGNED) return nullptr;
  const Enumerators& enumerators = image_.enumerators_of(test, parameter);
  return enumerators.empty() ? nullptr : &enum_names_.try_emplace(&parameter, enumerators).first->second;
}

Calls StepLibrary::hook_calls(const Case& test, TagHook when) const {
  Calls calls;
  for (const Hook& hook : hooks_) {
    if (hook.test->tag_hook == when && test.fits(hook.tags)) calls.emplace_back(hook.test->name);
  }
  if (when == TagHook::after) std::ranges::reverse(calls);
  return calls;
}

void StepLibrary::check_hook_tags(const Backlog& backlog) const {
  if (hooks_.empty()) return;
  std::set<std::string_view> in_stories;
  for (const Story& story : backlog.stories()) {
    for (const Unit& unit : story.units) in_stories.insert(unit.tags.begin(), unit.tags.end());
  }
  std::map<std::string, const Test*> in_hooks;
  for (const Hook& hook : hooks_) {
    for (const auto& [tag, is_negated] : hook.tags.tags())
      in_hooks.emplace(tag.starts_with('@') ? tag : '@' + tag, hook.test);
  }
  for (const auto& [tag, hook] : in_hooks) {
    for (const std::string_view written : in_stories) {
      if (in_hooks.contains(std::string(written)) || !is_certain_tag_typo(written, tag)) continue;
      throw InputError(hook->place(),
                       fmt::format("the hook is for {}, and a story has {}", abridge(tag), abridge(written)),
                       "spell them alike, or rename one if they mean different things");
    }
  }
}

void StepLibrary::refuse_idle_hooks(const std::vector<Case>& cases,
                                    const std::function<const NearbyTags&()>& tags_nearby) const {
  const std::string way_out = R"(remove the hook, or give it the option "@optional")";
  for (const Hook& hook : hooks_) {
    if (hook.test->options != nullptr && std::ranges::count(hook.test->options->tags, "@optional") != 0)
      continue;
    for (const auto& [written, is_negated] : hook.tags.tags()) {
      const std::string tag = written.starts_with('@') ? written : '@' + written;
      if (is_negated || std::ranges::any_of(cases, [&](const Case& test) { return test.has_tag(tag); }))
        continue;
      if (const NearbyTags& nearby = tags_nearby(); !nearby || !nearby->contains(tag))
        throw InputError(hook.test->place(),
                         fmt::format("the hook is for {}, which no story has", abridge(tag)),
                         "tag a scenario, " + way_out);
    }
    const auto fits = [&](const Case& test) { return test.fits(hook.tags); };
    if (std::ranges::any_of(cases, fits) || tags_nearby().has_value()) continue;
    throw InputError(hook.test->place(), "the hook's tags fit no case", "correct them, " + way_out);
  }
}

const std::vector<const StepLibrary::Definition*>& StepLibrary::matching(const std::string& text) {
  const auto [entry, is_new] = matches_.try_emplace(text);
  for (size_t index = 0; is_new && index < definitions_.size(); ++index) {
    if (definitions_[index].expression.match(text)) entry->second.push_back(&definitions_[index]);
  }
  return entry->second;
}

Calls StepLibrary::calls_for(const Sentence& sentence, Place place) {
  const std::vector<const Definition*>& found = matching(sentence.text);
  if (found.empty()) return {};
  if (found.size() > 1) {
    std::string rivals;
    for (const Definition* rival : found) {
      rivals += fmt::format("\n  {}: it matches {}", place_text(*rival->test),
                            quote(image_.sentences().at(rival->test->name)));
    }
    throw InputError(
        place, fmt::format("ambiguous step: {}{}", sentence.whole(), rivals),
        "reword them so that only one matches, or put this one in their place\n\n" + snippet_for(sentence));
  }
  const Test& test = *found[0]->test;
  Calls calls;
  for (Row& values : values_of_calls(sentence, *found[0]->expression.match(sentence.text), test, place)) {
    for (size_t index = 0; index < values.size(); ++index) {
      // 9600 is BAUD_9600 only for a {baud}. Elsewhere a number is the enum's value.
      const bool is_name = found[0]->named_values.contains(index) ||
                           (!values[index].empty() && std::isalpha(values[index][0] & 0xff) != 0);
      if (const EnumNames* names = is_name ? names_of(test, index) : nullptr)
        values[index] = names->enumerator_for(values[index]);
    }
    calls.push_back(call_line(test, values, image_.elf().word_bytes(), place));
  }
  return calls;
}

}  // namespace manx::story
