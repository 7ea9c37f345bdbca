#include "tools/story/steps/script.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "plan/test_list.hpp"
#include "support/text.hpp"
#include "support/typed_text.hpp"
#include "system/notices.hpp"
#include "system/text_file.hpp"
#include "tools/story/errors.hpp"
#include "tools/story/gherkin/lines.hpp"
#include "tools/story/steps/snippet.hpp"

namespace manx::story {

Script::Script(const Cases& cases, const std::vector<std::string>& images, bool has_person)
    : has_person_(has_person) {
  for (const std::string& image : images) libraries_.emplace_back(image);
  Progress progress(cases.size());
  for (size_t index = 0; index < cases.size(); ++index) {
    progress.show(index, "matching steps");
    add(*cases[index]);
  }
  if (!snippets_.empty()) {
    std::string code = "#include <manx/story.h>\n";
    for (const auto& [head, snippet] : snippets_) code += '\n' + snippet;
    errors_.emplace_back(Place{}, "the image has no code for these steps, so nothing was run",
                         "tag their scenarios @manual, or paste this into the image's source\n\n" + code);
  }
  throw_all(errors_);
}

void Script::add(const Case& test) {
  if (test.is_manual() || libraries_.empty()) return by_hand_.push_back(&test);
  std::string entry = fmt::format("scenario {}  # {}\n", quote(test.title), test.id);
  bool has_code = true;
  for (const Case::Step& step : test.steps()) {
    const Calls& calls = calls_for(step);
    has_code &= !calls.empty();
    for (const std::string& call : calls) entry.append("  ").append(call) += '\n';
  }
  if (!has_code) return by_hand_.push_back(&test);
  test_list_.append(entry).append("end\n");
  line_count_ += static_cast<size_t>(std::ranges::count(entry, '\n')) + 1;
  if (line_count_ > max_list_lines || test_list_.size() > max_text_file_bytes) {
    throw InputError({},
                     fmt::format("the cases pass a test list's limit of {} lines or {} MiB", max_list_lines,
                                 max_text_file_bytes >> 20),
                     "add --cover, or choose fewer with --priority, --story or --tags");
  }
}

const Calls& Script::calls_for(const Case::Step& step) {
  const auto [entry, is_new] = calls_.try_emplace(step.sentence);
  if (!is_new) return entry->second;
  const Sentence& sentence = *step.sentence;
  const Place place{step.unit->story->file, sentence.line};
  try {
    const Calls calls = libraries_[0].calls_for(sentence, place);
    for (size_t index = 1; index < libraries_.size(); ++index) {
      if (libraries_[index].calls_for(sentence, place) == calls) continue;
      throw InputError(
          place,
          fmt::format("{} and {} do not have the same code for: {}", libraries_[0].image().path(),
                      libraries_[index].image().path(), sentence.whole()),
          "build both again, or run each on its own");
    }
    if (calls.empty() && libraries_[0].has_code_for(with_plain_signs(sentence.text)))
      throw InputError(place, "undefined step: " + sentence.whole(), plain_sign_advice);
    if (calls.empty() && !has_person_) {
      // Two that differ only in their keyword would be ambiguous.
      const std::string snippet = snippet_for(sentence);
      snippets_.try_emplace(snippet.substr(snippet.find('(')), snippet);
      throw InputError(place, "undefined step: " + sentence.whole(), "");
    }
    entry->second = calls;
  } catch (const InputError& error) {
    // A background or an outline has each line many times.
    if (faulty_lines_.emplace(step.unit->story, sentence.line).second) errors_.push_back(error);
  }
  return entry->second;
}

std::optional<Case::Step> Script::step_of_call(const Case& test, size_t number) const {
  size_t calls = 0;
  for (const Case::Step& step : test.steps()) {
    calls += calls_.at(step.sentence).size();
    if (number != 0 && number <= calls) return step;
  }
  return std::nullopt;
}

}  // namespace manx::story
