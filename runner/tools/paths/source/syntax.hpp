// syntax.hpp: questions about statements and expressions that libclang does not answer in one call.
#pragma once
#include <algorithm>
#include <optional>

#include "tools/clang/cursors.hpp"
#include "tools/paths/source/program.hpp"

namespace manx::paths {

inline CXCursorKind kind_of(CXCursor cursor) { return clang_getCursorKind(cursor); }

LineRange lines_of(CXCursor cursor);

// Those of that kind, but for any within one of them or within a lambda.
std::vector<CXCursor> outermost_within(CXCursor parent, CXCursorKind kind);

// As it is written, on one line and cut short. For what a macro wrote it is the macro's use.
std::string text_of(CXCursor cursor);

// Without parentheses and implicit conversions.
CXCursor bare(CXCursor expression);

// One that is written.
bool is_cast(CXCursor expression);

bool is_comparison(CXCursor expression);

// Its operator, or the one that holds with its sides exchanged.
std::string relation_of(CXCursor comparison, bool is_mirrored);

// The offsets of its first byte and of the one after its last. Inside a macro's use they are those of the
// use's start or end.
std::pair<size_t, size_t> offsets_of(CXCursor cursor);

// libclang leaves out the semicolon.
size_t end_of_statement(CXCursor statement);

// Of the name that `text` starts with, and of any arguments that follow.
size_t size_of_macro_use(std::string_view text);

// Puts `word` before each opening parenthesis that follows a name.
std::string with_word_before_arguments(std::string_view text, std::string_view word);

// It is made of more than constants and a template's parameters.
bool has_run_time_part(CXCursor cursor);

// It is constexpr, or const with no such part.
bool is_compile_time_constant(CXCursor variable);

// The first value of a variable or a member, or a parameter's default. Null if it has none, or is such a
// constant.
CXCursor run_time_initializer_of(CXCursor declaration);

// GNU's a ?: b, which shows its first operand three times.
bool is_short_choice(CXCursor expression);

bool is_constexpr(CXCursor declaration);
bool is_naked(CXCursor function);

// The &&, || or ! over one of them that `expression` stands for, perhaps inside a cast or a hint for the
// optimiser.
std::optional<CXCursor> logic_in(CXCursor expression);

struct Constant {
  Integer whole = 0;  // rounded towards zero
  double real = 0;
};

std::optional<Constant> constant_of(CXCursor expression);

// Of a condition that is a constant, or the message in `assert(size > 0 && "empty")`.
std::optional<bool> fixed_truth_of(CXCursor condition);

// What stands between the parentheses of an if, for, while or switch. libclang lists only the parts that are
// there.
struct StatementHead {
  bool is_constexpr = false;
  std::vector<bool> has_part;  // for each between the semicolons
};

StatementHead head_of(CXCursor statement);

}  // namespace manx::paths
