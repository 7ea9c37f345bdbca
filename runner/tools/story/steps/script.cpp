#include "tools/story/steps/script.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <optional>

#include "plan/test_list.hpp"
#include "support/text.hpp"
#include "support/typed_text.hpp"
#include "system/notices.hpp"
#include "system/text_file.hpp"
#include "tools/story/errors.hpp"
#include "tools/story/gherkin/lines.hpp"
#include "tools/story/steps/snippet.hpp"

namespace manx::story {
namespace {

InputError different_code(const StepLibrary& one, const StepLibrary& other, Place place,
                          const std::string& what) {
  return {place,
          fmt::format("{} and {} do not have the same code for: {}", one.image().path(), other.image().path(),
                      what),
          "build both again, or run each on its own"};
}

}  // namespace

Script::Script(const Backlog& backlog, const Cases& cases, const std::vector<std::string>& images,
               bool has_person)
    : has_person_(has_person) {
  for (const std::string& image : images) libraries_.emplace_back(image).check_hook_tags(backlog);
  Progress progress(cases.size());
  for (size_t index = 0; index < cases.size(); ++index) {
    progress.show(index, "matching steps");
    add(*cases[index]);
  }
  if (!errors_.empty()) notify(undefined_text());
  throw_all(errors_);
}

void Script::add(const Case& test) {
  if (test.is_manual() || libraries_.empty()) return by_hand_.push_back(&test);
  std::string entry = fmt::format("scenario {}  # {}\n", quote(test.test_name()), test.id);
  const auto add_calls = [&](const Calls& calls) {
    for (const std::string& call : calls) entry.append("  ").append(call) += '\n';
  };
  std::optional<Case::Step> missing;
  bool needs_person = false;
  add_calls(hook_calls(test, TagHook::before));
  for (const Case::Step& step : test.steps()) {
    const Binding& binding = bind(step);
    needs_person |= binding.is_for_person;
    if (!missing && binding.calls.empty() && !binding.is_for_person) missing = step;
    add_calls(binding.calls);
  }
  add_calls(hook_calls(test, TagHook::after));
  if (missing) return undefined_.push_back({&test, *missing});
  if (needs_person) return by_hand_.push_back(&test);
  test_list_.append(entry).append("end\n");
  line_count_ += static_cast<size_t>(std::ranges::count(entry, '\n')) + 1;
  if (line_count_ > max_list_lines || test_list_.size() > max_text_file_bytes) {
    throw InputError({},
                     fmt::format("the cases pass a test list's limit of {} lines or {} MiB", max_list_lines,
                                 max_text_file_bytes >> 20),
                     "add --cover, or choose fewer with --priority, --story or --tags");
  }
}

Calls Script::hook_calls(const Case& test, TagHook when) const {
  Calls calls = libraries_[0].hook_calls(test, when);
  for (size_t index = 1; index < libraries_.size(); ++index) {
    if (libraries_[index].hook_calls(test, when) != calls)
      throw different_code(libraries_[0], libraries_[index], {test.source->file},
                           "the hooks of " + test.title);
  }
  return calls;
}

const Script::Binding& Script::bind(const Case::Step& step) {
  const auto [entry, is_new] = bindings_.try_emplace(step.sentence);
  Binding& binding = entry->second;
  if (!is_new) return binding;
  const Sentence& sentence = *step.sentence;
  const Place place{step.unit->story->file, sentence.line};
  // A background or an outline has each line many times.
  const std::pair line(step.unit->story, sentence.line);
  try {
    binding.calls = libraries_[0].calls_for(sentence, place);
    for (size_t index = 1; index < libraries_.size(); ++index) {
      if (libraries_[index].calls_for(sentence, place) != binding.calls)
        throw different_code(libraries_[0], libraries_[index], place, sentence.whole());
    }
  } catch (const InputError& error) {
    if (faulty_lines_.insert(line).second) errors_.push_back(error);
    return binding;
  }
  if (!binding.calls.empty()) return binding;
  const bool has_odd_sign = libraries_[0].has_code_for(with_plain_signs(sentence.text));
  binding.is_for_person = has_person_ && !has_odd_sign;
  if (binding.is_for_person) return binding;
  if (undefined_lines_.insert(line).second)
    undefined_steps_.emplace_back(place, "undefined step: " + sentence.whole(),
                                  has_odd_sign ? plain_sign_advice : "");
  if (has_odd_sign) return binding;
  // Two that differ only in their keyword would be ambiguous.
  const std::string snippet = snippet_for(sentence);
  snippets_.try_emplace(snippet.substr(snippet.find('(')), snippet);
  return binding;
}

std::string Script::undefined_text() const {
  std::string text;
  for (size_t index = 0; index < std::min(undefined_steps_.size(), max_errors_shown); ++index)
    text.append(undefined_steps_[index].what()) += '\n';
  if (snippets_.empty()) return text;
  std::string code = "#include <manx/story.h>\n";
  for (const auto& [head, snippet] : snippets_) code += '\n' + snippet;
  return text +
         diagnostic({}, "error", "the image has no code for these steps, so their cases were not run",
                    "tag their scenarios @manual, or paste this into the image's source\n\n" + code) +
         '\n';
}

std::vector<size_t> Script::steps_of_calls(const Case& test) const {
  std::vector<size_t> steps(libraries_[0].hook_calls(test, TagHook::before).size());
  size_t number = 0;
  for (const Unit* part : test.parts) {
    for (const Sentence& step : part->steps)
      steps.insert(steps.end(), bindings_.at(&step).calls.size(), ++number);
  }
  steps.resize(steps.size() + libraries_[0].hook_calls(test, TagHook::after).size());
  return steps;
}

}  // namespace manx::story
