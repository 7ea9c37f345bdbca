#include "tools/model/tml/lexer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "support/text.hpp"

namespace manx::model {

constexpr size_t max_tokens = 4'000'000;

Token Lexer::take() {
  if (++count_ > max_tokens)
    throw InputError(place_, fmt::format("the file is over the limit of {} words", max_tokens),
                     "split the model");
  return std::exchange(next_, scan());
}

void Lexer::advance(size_t count) {
  const std::string_view passed = rest_.substr(0, count);
  place_.line += static_cast<int>(std::ranges::count(passed, '\n'));
  rest_.remove_prefix(passed.size());
}

// A comma between keys counts as a blank.
void Lexer::skip_blanks() {
  constexpr std::string_view blanks = " \t\n\f,";
  for (advance(rest_.find_first_not_of(blanks)); rest_.starts_with("//") || rest_.starts_with("/*");) {
    take_block(rest_[1] == '*' ? "*/" : "\n");
    advance(rest_.find_first_not_of(blanks));
  }
}

std::string Lexer::take_block(std::string_view closing) {
  const size_t end = rest_.find(closing, 2);
  if (end == std::string_view::npos && closing != "\n") {
    throw InputError(place_, fmt::format("'{}' is never closed", rest_.substr(0, 2)),
                     fmt::format("close it with '{}'", closing));
  }
  std::string text(rest_.substr(2, end - 2));
  advance(std::min(end, rest_.size()) + closing.size());
  return text;
}

std::string Lexer::take_quoted(char closing) {
  std::string text;
  for (size_t at = 1; at < rest_.size() && rest_[at] != '\n'; ++at) {
    if (rest_[at] == closing) {
      rest_.remove_prefix(at + 1);
      return text;
    }
    if (rest_[at] == '\\' && at + 1 < rest_.size() && (rest_[at + 1] == closing || rest_[at + 1] == '\\'))
      ++at;
    text += rest_[at];
  }
  throw InputError(place_, fmt::format("'{}' is never closed", rest_[0]),
                   fmt::format("close it with '{}' on the same line", closing));
}

Token Lexer::scan() {
  using Kind = Token::Kind;
  const Place before = place_;
  skip_blanks();
  const Place place = place_;
  if (rest_.empty()) return {Kind::end_of_file, "", before};
  if (rest_.starts_with('[')) return {Kind::state, std::string(trim(take_quoted(']'))), place};
  if (rest_.starts_with('"')) return {Kind::stimulus, take_quoted('"'), place};
  if (rest_.starts_with("($")) return {Kind::constraint, take_block("$)"), place};
  if (rest_.starts_with("{$")) return {Kind::label, take_block("$}"), place};
  if (rest_.starts_with("|$")) return {Kind::label, take_block("\n"), place};
  const auto is_letter = [](char c) { return is_word_byte(c) || c == '.' || c == '-'; };
  std::string word(rest_.begin(), std::ranges::find_if_not(rest_, is_letter));
  if (word.empty()) {
    throw InputError(
        place, fmt::format("TML has nothing like '{}'", abridge(rest_.substr(0, rest_.find('\n')))),
        R"(write a state like [Idle], an arc like "press" [Lit] with plain quotes, and a probability like ($ 0.5 $))");
  }
  advance(word.size());
  advance(rest_.find_first_not_of(" \t"));
  const bool is_key = rest_.starts_with(':') || rest_.starts_with(',');
  if (is_key) advance(1);
  return {is_key ? Kind::key : Kind::word, std::move(word), place};
}

}  // namespace manx::model
