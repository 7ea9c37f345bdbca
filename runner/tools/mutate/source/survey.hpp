// survey.hpp: reads the sources as each unit of the build sees them, and lists their mutants.
#pragma once
#include <deque>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "tools/instrument/instrumenter.hpp"
#include "tools/mutate/source/mutant.hpp"
#include "tools/mutate/source/source_text.hpp"

namespace manx::mutate {

struct SourceFile {
  SourceText text;
  bool is_cpp = false;
  bool holds_tests = false;  // or their checks or fakes. It then has no mutants.
  std::vector<Range> comments;
  std::vector<int> unused_lines;  // of code under an #if that no unit takes
};

struct SurveyedUnit {
  instrument::UnitFiles files;
  std::set<std::string> sources;
};

struct Survey {
  std::map<std::string, SourceFile> files;  // by real path. Those that no unit reads are missing.
  std::vector<SurveyedUnit> units;
  std::vector<Mutant> mutants;  // by file, and then by place
};

// Throws InputError.
Survey survey_sources(const std::set<std::string>& files, const std::deque<instrument::BuiltImage>& images,
                      instrument::Instrumenter& instrumenter);

}  // namespace manx::mutate
