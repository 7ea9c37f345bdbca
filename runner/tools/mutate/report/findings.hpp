// findings.hpp: what every report is made from, and the words that they share.
#pragma once
#include <array>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "tools/mutate/source/survey.hpp"
#include "tools/mutate/trial/campaign.hpp"

namespace manx::mutate {

struct Findings {
  const Survey& survey;
  std::vector<TestName> tests;
  std::optional<double> required_percent;
  BuildCosts costs;
};

class Score {
 public:
  explicit Score(std::span<const Mutant> mutants);

  [[nodiscard]] size_t counted() const { return counted_; }
  [[nodiscard]] size_t detected() const { return detected_; }
  [[nodiscard]] bool is_below(double percent) const;
  // Rounded down, so that only a full score reads "100%".
  [[nodiscard]] std::string percent() const;
  // "40 killed, 2 timed out, 5 survived"
  [[nodiscard]] std::string tally() const;

 private:
  std::array<size_t, static_cast<size_t>(Fate::invalid) + 1> counts_{};
  size_t counted_ = 0;
  size_t detected_ = 0;
};

std::string_view name_of(Fate fate);

std::span<const Mutant> mutants_of_file(const Survey& survey, const std::string& path);

// Counted in characters, from 1.
int column_of(const SourceText& text, size_t offset);

// "`i < n` becomes `i <= n`", or "`flush()` is removed".
std::string change_text(const Mutant& mutant, const SourceFile& file);

// What the score does not cover in a file, if anything.
std::string omission_text(const SourceFile& file);

std::string terminal_text(const Findings& findings, bool is_verbose);
std::string json_text(const Findings& findings);
std::string page_text(const Findings& findings);

}  // namespace manx::mutate
