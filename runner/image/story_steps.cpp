// story_steps.cpp: the part of Image that reads what <manx/story.h> defines.
#include <fmt/format.h>

#include <cctype>
#include "image/image.hpp"
#include "image/symbol_names.hpp"
#include "support/text.hpp"

namespace manx {
namespace {

std::optional<std::string> read_sentence(std::string_view source) {
  if (!source.starts_with("R\"")) return unquote(source);
  // R"mark(...)mark"
  const size_t open = source.find('(');
  if (open == npos || source.size() < 2 * open + 1) return std::nullopt;
  return std::string(source.substr(open + 1, source.size() - 2 * open - 1));
}

std::string name_from(std::string_view sentence) {
  std::string name;
  for (const char c : lower_case(sentence)) {
    if (std::isalnum(static_cast<unsigned char>(c)) != 0) {
      name += c;
    } else if (!name.empty() && !name.ends_with('_')) {
      name += '_';
    }
  }
  if (name.ends_with('_')) name.pop_back();
  return name.empty() ? "step" : name;
}

}  // namespace

// Its name is made from its sentence, so it is the same in every build.
void Image::add_story_step(Record record) {
  const std::optional<std::string> sentence = read_sentence(sentence_.text);
  if (!sentence) {
    throw InputError({record.file, static_cast<int>(record.number)},
                     "the step's sentence is not a plain string literal", R"(write it like "a \\(b) {int}")");
  }
  const TagHook hook = sentence_.number == MANX_SENTENCE_BEFORE  ? TagHook::before
                       : sentence_.number == MANX_SENTENCE_AFTER ? TagHook::after
                                                                 : TagHook::none;
  const std::string stem = name_from((hook == TagHook::before  ? "before "
                                      : hook == TagHook::after ? "after "
                                                               : "") +
                                     *sentence);
  std::string name = stem;
  for (int twin = 2; parameters_.contains("story." + name); ++twin) name = fmt::format("{}_{}", stem, twin);
  record.name = keep({symbol_of({"story", name})});
  add_test(record, TestKind::step);
  tests_.back().tag_hook = hook;
  open_parameters_ = &parameters_[tests_.back().name];
  sentences_.emplace(tests_.back().name, *sentence);
}

}  // namespace manx
