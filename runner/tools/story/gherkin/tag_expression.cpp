#include "tools/story/gherkin/tag_expression.hpp"

#include <fmt/format.h>

#include <utility>

#include "support/error.hpp"
#include "support/text.hpp"

namespace manx::story {
namespace {

InputError bad_tag_expression(std::string_view text, std::string_view cause) {
  return {{},
          fmt::format("the tag expression '{}' {}", abridge(text), cause),
          "write it like '@dimming and not (@slow or @manual)'"};
}

std::vector<TagExpression::Token> tag_tokens(std::string_view text) {
  using enum TagExpression::Kind;
  std::vector<TagExpression::Token> tokens;
  std::string word;
  const auto end_word = [&] {
    const TagExpression::Kind kind = word == "or"    ? either
                                     : word == "and" ? both
                                     : word == "not" ? negation
                                                     : tag;
    if (!word.empty()) tokens.push_back({kind, std::exchange(word, "")});
  };
  for (size_t at = 0; at < text.size(); ++at) {
    if (text[at] == '\\') {
      if (++at == text.size() || !contains("()\\ \t\n", text.substr(at, 1)))
        throw bad_tag_expression(text, "has an illegal escape");
      word += text[at];
    } else if (contains("() \t\n", text.substr(at, 1))) {
      end_word();
      if (text[at] == '(' || text[at] == ')') tokens.push_back({text[at] == '(' ? open : close, ""});
    } else {
      word += text[at];
    }
  }
  end_word();
  return tokens;
}

}  // namespace

TagExpression::TagExpression(std::string_view text) {
  using enum Kind;
  const std::vector<Token> tokens = tag_tokens(text);
  std::vector<Kind> waiting;
  const auto release = [&](Kind weakest) {
    for (; !waiting.empty() && waiting.back() >= weakest; waiting.pop_back())
      postfix_.push_back({waiting.back(), ""});
  };
  bool wants_operand = true;
  for (const Token& token : tokens) {
    const bool starts_operand = token.kind == tag || token.kind == open || token.kind == negation;
    if (starts_operand != wants_operand)
      throw bad_tag_expression(text, wants_operand ? "lacks an operand" : "lacks an operator");
    wants_operand = token.kind != tag && token.kind != close;
    if (token.kind == tag) {
      postfix_.push_back(token);
    } else if (token.kind == close) {
      release(either);
      if (waiting.empty()) throw bad_tag_expression(text, "has an unmatched )");
      waiting.pop_back();
    } else {
      if (!starts_operand) release(token.kind);
      waiting.push_back(token.kind);
    }
  }
  if (wants_operand && !tokens.empty()) throw bad_tag_expression(text, "lacks an operand");
  release(either);
  if (!waiting.empty()) throw bad_tag_expression(text, "has an unmatched (");
}

std::vector<std::pair<std::string, bool>> TagExpression::tags() const {
  std::vector<std::pair<std::string, bool>> tags;
  std::vector<size_t> operands;  // the first tag of each
  for (const Token& token : postfix_) {
    if (token.kind == Kind::tag) {
      operands.push_back(tags.size());
      tags.emplace_back(token.tag, false);
    } else if (token.kind == Kind::negation) {
      for (size_t index = operands.back(); index < tags.size(); ++index) tags[index].second ^= true;
    } else {
      operands.pop_back();
    }
  }
  return tags;
}

bool TagExpression::holds(const std::function<bool(const std::string&)>& has) const {
  std::vector<bool> values;
  for (const Token& token : postfix_) {
    if (token.kind == Kind::tag) {
      values.push_back(has(token.tag));
    } else if (token.kind == Kind::negation) {
      values.back().flip();
    } else {
      const bool right = values.back();
      values.pop_back();
      values.back() = token.kind == Kind::both ? values.back() && right : values.back() || right;
    }
  }
  return values.empty() || values.back();
}

}  // namespace manx::story
