// skipped_code.hpp: the code that an #if hid from libclang.
//
// Mostly the user's compiler skips it too. But libclang is not GCC, and `#if __GNUC__ >= 7` must not drop
// code from the score. So each such line is marked, and the user's preprocessor shows which marks it keeps.
#pragma once
#include <map>
#include <string>
#include <vector>

#include "tools/instrument/instrumenter.hpp"
#include "tools/instrument/source_map.hpp"
#include "tools/mutate/source/source_text.hpp"

namespace manx::mutate {

class SkippedCode {
 public:
  struct Lines {
    std::vector<int> unused;                // by the compiler as well
    std::vector<instrument::Range> unread;  // the first line of each block that the compiler takes
  };

  void add_file(const std::string& path, const instrument::SourceMap& source, const SourceText& text);

  // By file.
  std::map<std::string, Lines> sort_out(const instrument::UnitFiles& unit,
                                        instrument::Instrumenter& instrumenter);

 private:
  struct SkippedLine {
    std::string file;
    size_t block;
    int number;
    instrument::Range code;
    bool has_statement;
  };

  std::map<std::string, Lines> files_;
  std::vector<SkippedLine> lines_;
};

}  // namespace manx::mutate
