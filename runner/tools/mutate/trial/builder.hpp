// builder.hpp: makes the copies of the images: with switches for many mutants, or with one mutant written in.
#pragma once
#include <deque>
#include <functional>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "tools/mutate/source/survey.hpp"

namespace manx::mutate {

// By the place of the original. Empty for one that holds none of the code.
using ImagePaths = std::vector<std::string>;

struct SwitchedBuild {
  std::vector<Mutant*> mutants;  // the first has the number 1. Null for one whose switch was taken out.
  ImagePaths images;
};

using UseImage = std::function<void(size_t place, const std::string& path)>;

class Builder {
 public:
  Builder(const Survey& survey, const std::deque<instrument::BuiltImage>& images,
          instrument::Instrumenter& instrumenter)
      : survey_(survey), images_(images), instrumenter_(instrumenter) {}

  // Gives `use` as few builds as will fit the chip. A mutant whose switch does not compile loses its
  // `toggle`. Throws InputError if even the unchanged code cannot be built.
  void build_switched(std::vector<Mutant*> mutants, const std::function<void(const SwitchedBuild&)>& use);

  // Gives `use` one image after another with the mutant written in, for as long as it has no fate. If it
  // cannot be built, that is its fate.
  void build_alone(Mutant& mutant, const UseImage& use);

  // Of the image at `place`, made as those of build_alone are. Empty after an interruption. Throws
  // InputError.
  const std::string& unchanged_copy(const std::string& file, size_t place);

  // A copy of a switched image in which a mutant is on from the reset.
  std::string choose_from_start(const std::string& image, uint32_t mutant, uint32_t step_limit);

 private:
  using Units = std::vector<instrument::InstrumentedUnit>;

  [[nodiscard]] std::vector<const SurveyedUnit*> units_of(const instrument::FileEdits& edits) const;
  Units compile(std::span<const SurveyedUnit* const> units, const instrument::FileEdits& edits);
  // These three return what went wrong, or nothing.
  std::string compile_switches(std::vector<Mutant*>& mutants, Units& compiled);
  std::string link(const Units& units, size_t mutant_count, ImagePaths& paths);
  std::string build_each(const instrument::FileEdits& edits, const std::function<bool()>& wants_more,
                         const UseImage& use);
  void refuse_unbuildable(const std::string& file);
  [[nodiscard]] bool is_named_by(const instrument::InstrumentedUnit& unit, const Mutant& mutant) const;

  const Survey& survey_;
  const std::deque<instrument::BuiltImage>& images_;
  instrument::Instrumenter& instrumenter_;
  std::map<std::string, ImagePaths> unchanged_copies_;  // by the file that was compiled again
};

}  // namespace manx::mutate
