// survey.hpp: reads the sources as each unit of the build sees them, and lists their mutants.
#pragma once
#include <deque>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "tools/instrument/instrumenter.hpp"
#include "tools/instrument/source_list.hpp"
#include "tools/instrument/source_text.hpp"
#include "tools/mutate/source/mutant.hpp"

namespace manx::mutate {

using instrument::SourceText;

struct SourceFile {
  SourceText text;
  bool is_cpp = false;
  bool holds_tests = false;  // or their checks or fakes. It is then not mutated.
  bool is_test_file =
      false;  // its name says so too. In any other, the code beside the tests counts as missed.
  bool is_in_image = true;
  std::vector<Range> comments;
  std::vector<int> unused_lines;  // of code under an #if that no unit takes
};

struct SurveyedUnit {
  instrument::UnitFiles files;
  std::set<std::string> sources;
};

struct Survey {
  std::map<std::string, SourceFile> files;  // by real path
  std::vector<SurveyedUnit> units;
  std::vector<Mutant> mutants;  // by file, and then by place
};

// No test reaches a file of a folder that no image has. Throws InputError, also for a file that was named
// and cannot be mutated.
Survey survey_sources(const instrument::SourceList& sources, const std::deque<instrument::BuiltImage>& images,
                      instrument::Instrumenter& instrumenter);

}  // namespace manx::mutate
