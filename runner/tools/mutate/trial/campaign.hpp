// campaign.hpp: gives every mutant its fate.
#pragma once
#include <map>
#include <string>
#include <vector>

#include "system/notices.hpp"
#include "tools/mutate/trial/builder.hpp"
#include "tools/mutate/trial/kill_check.hpp"
#include "tools/mutate/trial/reach.hpp"

namespace manx::mutate {

struct TestName {
  std::string name;
  std::string file;
  int line = 0;
};

// One of the user's images, whose tests have passed.
struct Subject {
  TestedImage& image;
  size_t first_test = 0;   // the place of its first job in the list of tests
  double max_seconds = 0;  // of any test
};

struct BuildCosts {
  size_t switched_builds = 0;
  size_t own_builds = 0;   // each for one mutant
  size_t added_bytes = 0;  // the most that switches and probes added to an image
};

class Campaign {
 public:
  // There is a subject for each of the builder's images.
  Campaign(std::vector<Mutant>& mutants, std::vector<Subject> subjects, Builder& builder)
      : mutants_(mutants), subjects_(std::move(subjects)), builder_(builder), progress_(mutants.size()) {}

  // Mutants that it did not come to are left `not_run`. Throws UnreliableTest, InputError or RigError.
  void run();

  // The one that was last turned on.
  [[nodiscard]] const Mutant* latest() const { return latest_; }
  [[nodiscard]] const BuildCosts& costs() const { return costs_; }

 private:
  void try_switched(const SwitchedBuild& build);
  void try_on_image(const SwitchedBuild& build, size_t image);
  void try_alone(Mutant& mutant);
  void take(Mutant& mutant, const Subject& subject, const Finding& finding);
  void conclude(Mutant& mutant);
  void show_progress(const Mutant& mutant);

  std::vector<Mutant>& mutants_;
  std::vector<Subject> subjects_;
  Builder& builder_;
  Progress progress_;
  std::map<const Mutant*, Finding> open_findings_;  // of those that no image has killed so far
  const Mutant* latest_ = nullptr;
  size_t done_ = 0;
  BuildCosts costs_;
};

}  // namespace manx::mutate
