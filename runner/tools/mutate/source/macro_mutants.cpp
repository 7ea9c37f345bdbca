#include "tools/mutate/source/macro_mutants.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <span>

#include "support/text.hpp"
#include "tools/mutate/source/operators.hpp"

namespace manx::mutate {

MacroBody read_macro(CXCursor definition, const SourceMap& source) {
  MacroBody macro{clang::spelling(definition)};
  const auto word = [&](const instrument::Token& token) { return token.range.in(source.text()); };
  std::span<const instrument::Token> tokens =
      source.tokens_in(source.extent_of(clang_getCursorExtent(definition)));
  macro.has_parameters =
      tokens.size() > 2 && word(tokens[1]) == "(" && tokens[0].range.end == tokens[1].range.begin;
  const auto last_of_head = macro.has_parameters ? std::ranges::find(tokens, ")", word) : tokens.begin();
  if (last_of_head == tokens.end()) return macro;
  tokens = {last_of_head + 1, tokens.end()};

  const auto add = [&](const instrument::Token& token, std::string_view to, Mutator mutator) {
    const auto is_blank = [&](size_t offset) { return source.text()[offset] == ' '; };
    const bool stands_apart = is_blank(token.range.begin - 1) && is_blank(token.range.end);
    macro.mutants.push_back({.range = token.range,
                             .replacement = stands_apart ? std::string(to) : fmt::format(" {} ", to),
                             .mutator = mutator,
                             .function = macro.name});
  };
  for (size_t index = 0; index < tokens.size(); ++index) {
    const std::string_view own = word(tokens[index]);
    if (tokens[index].kind == CXToken_Identifier) macro.names.emplace(own);
    if (own == "++" || own == "--") add(tokens[index], own == "++" ? "--" : "++", Mutator::arithmetic);
    if (index == 0 || index + 1 == tokens.size()) continue;
    const instrument::Token& before = tokens[index - 1];
    const bool follows_operand = before.kind == CXToken_Identifier || before.kind == CXToken_Literal ||
                                 contains(" ) ] ++ -- ", fmt::format(" {} ", word(before)));
    if (!follows_operand || word(tokens[index + 1]) == ")") continue;
    for (const OperatorChange& change : operator_changes) {
      if (change.from == own) add(tokens[index], change.to, change.mutator);
    }
  }
  return macro;
}

}  // namespace manx::mutate
