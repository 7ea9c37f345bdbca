// marks.hpp: the comments that call a mutant equivalent, which means that no test could tell it from the
// code.
//
//   // manx: equivalent `i != n` because i never passes n
#pragma once
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "support/error.hpp"
#include "tools/mutate/source/survey.hpp"

namespace manx::mutate {

struct MarkText {
  std::string change;  // without blanks
  std::string reason;
};

// Empty if the comment is no such mark. Throws InputError for one that is badly formed.
std::optional<MarkText> parse_mark(std::string_view comment, Place place);

struct Mark {
  std::string file;
  int line = 0;       // of the comment
  int code_line = 0;  // its own, or if it stands alone the next that has code
  MarkText text;
};

// Throws InputError, also for a mark that fits none of the mutants.
std::vector<Mark> read_marks(const Survey& survey);

// After the tests, since a marked mutant is still tried. Returns the errors of marks that the tests disprove.
std::string apply_marks(const std::vector<Mark>& marks, Survey& survey);

}  // namespace manx::mutate
