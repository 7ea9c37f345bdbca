#include "report/rerun.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

#include "support/text.hpp"

namespace manx {
namespace {

// Past this many, a suite in which everything failed is named by a glob.
constexpr size_t max_names_of_suite = 20;
// Well below what a shell can be given as one command.
constexpr size_t max_bytes_of_names = 32768;

}  // namespace

// A scenario's name may begin with the sign that leaves tests out.
std::string pattern_for(std::string_view name) {
  if (!name.starts_with('!')) return std::string(name);
  std::string glob = "?";
  for (const char c : name.substr(1))
    glob += contains("*?[", {&c, 1}) ? std::string{'[', c, ']'} : std::string{c};
  return glob;
}

std::string quote_for_shell(std::string_view word) {
  const auto is_plain = [](char c) {
    return std::isalnum(static_cast<unsigned char>(c)) != 0 || contains("_./=:@+-", {&c, 1});
  };
  if (!word.empty() && word[0] != '=' && std::ranges::all_of(word, is_plain)) return std::string(word);
  // What a terminal or a CI log would be shown in another form is written in octal.
  const bool is_shown_as_it_is = printable(word) == word && !contains(word, "##[");
  std::string text = is_shown_as_it_is ? "'" : "\"$(printf '";
  for (const char c : word) {
    if (is_shown_as_it_is) {
      text += c == '\'' ? std::string("'\\''") : std::string(1, c);
    } else {
      text += is_plain(c) && c != '-' ? std::string(1, c)
                                      : fmt::format("\\{:03o}", static_cast<unsigned char>(c));
    }
  }
  return text + (is_shown_as_it_is ? "'" : "')\"");
}

void Rerun::add(const Result& result) {
  if (!words_) return;
  if (blames_test(result.verdict)) {
    images_.insert(result.image);
    failed_after_others_ |= images_with_others_.contains(result.image);
  } else if (result.attempts != 0) {
    images_with_others_.insert(result.image);
  }
  if (result.suite.empty()) {
    failed_outside_tests_ |= blames_test(result.verdict);
    return;
  }
  if (latest_ == nullptr || latest_->first != result.suite)
    latest_ = &*suites_.try_emplace(result.suite).first;
  Suite& suite = latest_->second;
  if (blames_test(result.verdict)) {
    suite.failed.push_back(result.selector.empty() ? result.test : result.selector);
  } else {
    suite.has_others = true;
  }
}

std::string Rerun::failed_tests() const {
  std::string text;
  for (const auto& [name, suite] : suites_) {
    if (!suite.has_others && suite.failed.size() > max_names_of_suite) {
      text += " -t " + quote_for_shell(std::string(name) + ".*");
    } else {
      for (const std::string_view test : std::set(suite.failed.begin(), suite.failed.end()))
        text += " -t " + quote_for_shell(pattern_for(test));
    }
  }
  return text;
}

Rerun::Commands Rerun::commands() const {
  if (images_.empty()) return {};
  const RunWords words = words_();
  const std::string repeats = make_command(words, !failed_after_others_ || words.is_isolated);
  const std::string only_failed = make_command(words, true);
  return {repeats, only_failed == repeats ? "" : only_failed};
}

std::string Rerun::make_command(const RunWords& words, bool may_shorten) const {
  const std::string names = failed_tests();
  const bool keeps_selection =
      !may_shorten || words.needs_selection || failed_outside_tests_ || names.size() > max_bytes_of_names;
  std::string text;
  const auto add = [&](const std::string& word) {
    text += (text.empty() ? "" : " ") + quote_for_shell(word);
  };
  std::ranges::for_each(words.command, add);
  for (size_t index = 0; index < words.images.size(); ++index) {
    const std::string& path = words.images[index];
    if (keeps_selection || words.needs_all_images || images_.contains(index))
      add(path.starts_with('-') ? "./" + path : path);
  }
  std::ranges::for_each(words.options, add);
  if (!keeps_selection) return text + names;
  std::ranges::for_each(words.selection, add);
  return text;
}

}  // namespace manx
