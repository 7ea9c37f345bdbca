// skipped_code.hpp: the code that an #if hid from libclang.
//
// Mostly the user's compiler skips it too. But libclang is not GCC, and `#if __GNUC__ >= 7` must not drop
// code from the score. So each such line is marked, and the user's preprocessor shows which marks it keeps.
#pragma once
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "tools/instrument/instrumenter.hpp"

namespace manx::instrument {

class SkippedCode {
 public:
  struct Line {
    int number = 0;
    Range code;
  };

  struct Lines {
    std::vector<int> unused;   // by the compiler as well
    std::vector<Line> unread;  // which the compiler takes
  };

  // One that the user's compiler reads as a part of the unit.
  void add_file(const std::string& path, const ParsedUnit& unit);

  // By file.
  std::map<std::string, Lines> sort_out(const UnitFiles& unit, Instrumenter& instrumenter);

 private:
  struct SkippedLine {
    std::string file;
    Line line;
    bool starts_with_name = false;
    bool has_code = false;
    int open_parentheses = 0;
  };

  std::map<std::string, Lines> files_;
  std::vector<SkippedLine> lines_;
};

// For code that libclang cannot read, the keywords and operators that may branch.
size_t count_decisions(std::string_view text);

// For a file that libclang cannot read, the lines that have a semicolon stand for the amount of its code.
std::vector<SkippedCode::Line> lines_with_statements(const std::string& path);

}  // namespace manx::instrument
