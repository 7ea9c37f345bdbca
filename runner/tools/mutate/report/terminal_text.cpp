// terminal_text.cpp: the mutants that got away, as a compiler's messages, and the score.
#include <fmt/format.h>

#include <algorithm>

#include "support/shown_path.hpp"
#include "support/text.hpp"
#include "tools/mutate/report/findings.hpp"

namespace manx::mutate {
namespace {

std::string message(const Mutant& mutant, const SourceFile& file, std::string_view kind,
                    std::string_view what) {
  return fmt::format("{}:{}:{}: {}: {}\n", printable(shown_path(mutant.file)),
                     file.text.line_of(mutant.range.begin), column_of(file.text, mutant.range.begin), kind,
                     what);
}

std::string message_of(const Mutant& mutant, const SourceFile& file) {
  const std::string change = change_text(mutant, file);
  const std::string reason = mutant.reason.empty() ? "" : ": " + mutant.reason;
  const std::string what = mutant.fate == Fate::survived
                               ? fmt::format("no test fails if {}{}", change, reason)
                               : fmt::format("{}: {}{}", name_of(mutant.fate), change, reason);
  return message(mutant, file, is_in_score(mutant.fate) && !is_detected(mutant.fate) ? "warning" : "note",
                 fmt::format("{} [{}]", what, name_of(mutant.mutator)));
}

std::string messages_of(std::span<const Mutant> mutants, const SourceFile& file, bool is_verbose) {
  std::string lines;
  for (auto first = mutants.begin(); first != mutants.end();) {
    auto end = first + 1;
    if (first->fate == Fate::not_reached && !is_verbose) {
      end = std::find_if(first, mutants.end(), [&](const Mutant& any) {
        return any.fate != Fate::not_reached || any.function != first->function;
      });
      lines += message(*first, file, "warning",
                       fmt::format("no test reaches this part of {}, with {}", printable(first->function),
                                   count_of(static_cast<size_t>(end - first), "mutant")));
    } else if (first->mutator == Mutator::unread) {
      end = std::find_if(first, mutants.end(),
                         [](const Mutant& any) { return any.mutator != Mutator::unread; });
      lines += message(*first, file, "warning",
                       fmt::format("undecided: {} of code cannot be mutated: {}",
                                   count_of(static_cast<size_t>(end - first), "line"), first->reason));
    } else if (is_verbose || first->fate == Fate::survived || first->fate == Fate::undecided ||
               first->fate == Fate::invalid) {
      lines += message_of(*first, file);
    }
    first = end;
  }
  return lines;
}

}  // namespace

std::string terminal_text(const Findings& findings, bool is_verbose) {
  std::string text;
  for (const auto& [path, file] : findings.survey.files) {
    const std::span<const Mutant> mutants = mutants_of_file(findings.survey, path);
    if (!file.is_in_image && !mutants.empty())
      text += fmt::format("{}: warning: none of the images has this file\n", printable(shown_path(path)));
    text += messages_of(mutants, file, is_verbose);
    if (const std::string omission = omission_text(file); !omission.empty())
      text += fmt::format("{}: note: {}\n", printable(shown_path(path)), omission);
  }
  if (findings.survey.mutants.empty()) return text;
  const Score score(findings.survey.mutants);
  if (is_verbose) {
    const BuildCosts& costs = findings.costs;
    text += fmt::format("the switches add {} to an image\n{} with switches, and {} for one mutant\n",
                        count_of(costs.added_bytes, "byte"), count_of(costs.switched_builds, "build"),
                        costs.own_builds);
  }
  return text + fmt::format("{}: {}\nmutation score: {} ({} of {})\n",
                            count_of(findings.survey.mutants.size(), "mutant"), score.tally(),
                            score.percent(), score.detected(), score.counted());
}

}  // namespace manx::mutate
