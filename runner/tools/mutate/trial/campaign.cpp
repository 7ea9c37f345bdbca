#include "tools/mutate/trial/campaign.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <filesystem>
#include <numeric>
#include <optional>
#include <utility>

#include "support/shown_path.hpp"
#include "system/interruption.hpp"
#include "tools/mutate/trial/limits.hpp"
#include "tools/mutate/trial/test_order.hpp"

namespace manx::mutate {
namespace {

// A copy of an image that serves one mutant. There may be thousands.
class PassingImage {
 public:
  PassingImage(const TestedImage& original, std::string path)
      : path_(std::move(path)), image_(original, path_) {}
  PassingImage(const PassingImage&) = delete;
  ~PassingImage() {
    std::error_code ignored;
    std::filesystem::remove(path_, ignored);
  }

  TestedImage* operator->() { return &image_; }

 private:
  std::string path_;
  TestedImage image_;
};

size_t loaded_bytes(const Image& image) {
  size_t bytes = 0;
  for (const Segment& segment : image.elf().loaded_segments()) bytes += segment.bytes.size();
  return bytes;
}

}  // namespace

void Campaign::show_progress(const Mutant& mutant) {
  latest_ = &mutant;
  progress_.show(done_, fmt::format("{}: {}", shown_path(mutant.file), mutant.function));
}

void Campaign::take(Mutant& mutant, const Subject& subject, const Finding& finding) {
  mutant.tests_run += finding.tests_run;
  Finding& open = open_findings_.try_emplace(&mutant, finding).first->second;
  if (open.fate != Fate::undecided || is_detected(finding.fate) || finding.fate == Fate::not_run)
    open = finding;
  if (!is_detected(finding.fate)) return;
  if (finding.killer) mutant.killed_by = subject.first_test + *finding.killer;
  conclude(mutant);
}

void Campaign::conclude(Mutant& mutant) {
  if (mutant.fate != Fate::not_run || was_interrupted()) return;
  const auto open = open_findings_.extract(&mutant);
  mutant.fate = open ? open.mapped().fate : Fate::not_reached;
  if (open) mutant.reason = open.mapped().reason;
  ++done_;
}

void Campaign::try_on_image(const SwitchedBuild& build, size_t image) {
  const Subject& subject = subjects_[image];
  TestedImage copy(subject.image, build.images[image]);
  const size_t original_bytes = loaded_bytes(subject.image.image());
  costs_.added_bytes =
      std::max(costs_.added_bytes + original_bytes, loaded_bytes(copy.image())) - original_bytes;
  const Reach reach = measure_reach(copy, build.mutants.size(), first_run_limit(copy, subject.max_seconds));
  const bool is_last = std::all_of(build.images.begin() + static_cast<std::ptrdiff_t>(image) + 1,
                                   build.images.end(), [](const std::string& path) { return path.empty(); });
  TestOrder order(reach);
  for (uint32_t number = 1; number <= build.mutants.size() && !was_interrupted(); ++number) {
    Mutant* mutant = build.mutants[number - 1];
    if (mutant == nullptr || !mutant->toggle) continue;
    const std::vector<size_t> reaching = order.reaching(number);
    for (const size_t job : reaching) mutant->reached_by.push_back(subject.first_test + job);
    if (mutant->fate != Fate::not_run) continue;
    show_progress(*mutant);

    std::optional<PassingImage> from_start;
    if (reach.at_start.has(number)) {
      mutant->runs_at_start = true;
      if (!copy.image().parts().empty()) {
        mutant->toggle.reset();
        continue;
      }
      from_start.emplace(subject.image, builder_.choose_from_start(build.images[image], number,
                                                                   step_limit(copy, reach.steps_outside, 1)));
    }
    const Experiment experiment{
        copy.plan(), reach.usable,
        [&](JobPlaces jobs, bool has_mutant, unsigned patience) {
          RunRequest request = limited_request(copy, reach, jobs, patience, mutant->loop_bound);
          if (has_mutant) request.mutant = number;
          Outcome outcome = has_mutant && from_start ? (*from_start)->run(request) : copy.run(request);
          // The mutant was not on yet.
          if (outcome.kind == Outcome::Kind::did_not_start && !from_start)
            outcome.kind = Outcome::Kind::troubled;
          return outcome;
        },
        [&](JobPlaces jobs) {
          return copy.restarts_for_each_test() ? std::vector(jobs.begin(), jobs.end())
                                               : order.with_earlier(jobs);
        }};
    const bool is_reached = !reaching.empty() || from_start || reach.after_tests.has(number);
    for (const std::vector<size_t>& jobs : order.runs_for(number)) {
      const Finding finding = check_for_kill(experiment, jobs);
      if (is_reached || finding.fate != Fate::survived) take(*mutant, subject, finding);
      if (finding.killer) order.note_kill(*finding.killer);
      if (finding.fate != Fate::survived) break;
    }
    if (is_last) conclude(*mutant);
  }
}

void Campaign::try_switched(const SwitchedBuild& build) {
  ++costs_.switched_builds;
  for (size_t image = 0; image < subjects_.size() && !was_interrupted(); ++image) {
    if (!build.images[image].empty()) try_on_image(build, image);
  }
}

void Campaign::try_alone(Mutant& mutant) {
  show_progress(mutant);
  ++costs_.own_builds;
  const size_t done = done_;
  builder_.build_alone(mutant, [&](size_t image, const std::string& path) {
    const Subject& subject = subjects_[image];
    PassingImage copy(subject.image, path);
    std::vector<size_t> all_jobs(copy->plan().size());
    std::iota(all_jobs.begin(), all_jobs.end(), 0);
    // A copy may differ from the user's image in more than the mutant, so the control is a copy too.
    std::optional<TestedImage> unchanged;
    const Experiment experiment{copy->plan(), all_jobs,
                                [&](JobPlaces jobs, bool has_mutant, unsigned patience) {
                                  const RunRequest request{jobs, time_limit(subject.max_seconds, patience)};
                                  if (has_mutant) return copy->run(request);
                                  const std::string& control = builder_.unchanged_copy(mutant.file, image);
                                  if (control.empty()) return Outcome();
                                  if (!unchanged) unchanged.emplace(subject.image, control);
                                  return unchanged->run(request);
                                }};
    take(mutant, subject, check_for_kill(experiment, all_jobs));
  });
  conclude(mutant);
  done_ = done + 1;
}

void Campaign::run() {
  std::vector<Mutant*> switched;
  for (Mutant& mutant : mutants_) {
    if (mutant.fate != Fate::not_run) ++done_;
    if (mutant.fate == Fate::not_run && mutant.toggle) switched.push_back(&mutant);
  }
  builder_.build_switched(std::move(switched), [this](const SwitchedBuild& build) { try_switched(build); });
  for (Mutant& mutant : mutants_) {
    if (mutant.fate == Fate::not_run && !mutant.toggle && !was_interrupted()) try_alone(mutant);
  }
}

}  // namespace manx::mutate
