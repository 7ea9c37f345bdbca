// iteration.hpp: where each case of one iteration stands, and the K-metrics that follow from that.
#pragma once
#include <set>
#include <unordered_map>

#include "history/story_tables.hpp"
#include "report/result_text.hpp"
#include "tools/story/know/functional_model.hpp"

namespace manx::story {

using history::StoredCase;
using history::StoredSource;
using history::StoredVerdict;

// Every story and epic, with its cases and facts.
std::vector<StoredSource> snapshot_of(const Backlog& backlog, const FunctionalModel& model,
                                      const std::vector<Case>& cases);

// Notes in a failure's verdict the step, from 1, and the facts that it counts against.
void blame_step(const FunctionalModel& model, const Case& test, size_t step, StoredVerdict& verdict);

// Facts, by their keys.
struct Knowledge {
  std::set<std::string> known;    // a story speaks of it
  std::set<std::string> tested;   // a step that speaks of it has passed or failed
  std::set<std::string> passing;  // and no failure counts against it
};

class Iteration {
 public:
  Iteration(std::string own_name, std::vector<StoredSource> own_sources,
            const std::vector<StoredVerdict>& verdicts);

  [[nodiscard]] size_t story_count() const;
  [[nodiscard]] size_t case_count() const { return count_results(tally); }

  // The latest verdict on each platform, for the case as it is now worded. A person counts as a platform.
  [[nodiscard]] const std::vector<StoredVerdict>& latest(const std::string& id) const;

  // The gravest of them: fail, error, not_run or pass. It is not_run too if there are none.
  [[nodiscard]] Verdict verdict(const std::string& id) const;

  // The same for the scenario that is this part of the case's path. Its own steps decide.
  struct PartVerdict {
    Verdict verdict = Verdict::not_run;
    const StoredVerdict* cause = nullptr;  // null if it passed, or was not reached
  };
  [[nodiscard]] PartVerdict verdict_of_part(const Case& test, size_t part) const;

  std::string name;
  std::vector<StoredSource> sources;
  Summary tally;
  Knowledge knowledge;

 private:
  std::unordered_map<std::string, std::vector<StoredVerdict>> latest_;
};

}  // namespace manx::story
