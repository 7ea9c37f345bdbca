// tested_image.hpp: runs some of an image's tests on a freshly started target, and says how that went.
#pragma once
#include <manx/detail/mutants.h>

#include <deque>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "run/image_run.hpp"
#include "tools/instrument/probe_reader.hpp"

namespace manx::mutate {

// The target that was last in use. To keep it saves a launch, or a flash, for each run.
using KeptTarget = std::shared_ptr<TargetRig>;

struct RunRequest {
  std::span<const size_t> jobs;  // places in the plan
  Duration time_limit{};         // for each test
  uint32_t mutant = MANX_MUTANTS_NONE;
  uint32_t step_limit = MANX_MUTANTS_NO_LIMIT;
  bool stops_at_failure = true;
  instrument::TakeProbeData take_data;
};

struct Outcome {
  enum class Kind : uint8_t {
    passed,
    failed,
    hung,
    did_not_start,  // the firmware crashed before any test
    troubled        // the link or the rig failed
  };

  Kind kind = Kind::passed;
  std::string test;  // the first that did not pass
  std::string reason;
  bool is_endless_loop = false;  // and not only past its time
  std::vector<Result> results;   // their names last as long as the image

  [[nodiscard]] bool has_passed() const { return kind == Kind::passed; }
};

class TestedImage {
 public:
  // The user's own. Everything must outlive it.
  TestedImage(const Image& image, const Board& board, Plan plan, const RunSettings& settings,
              KeptTarget& target);

  // A copy at `path`, with the same plan. Its tests have no limits of their own on time and stack, since
  // switches cost both. Throws InputError.
  TestedImage(const TestedImage& original, const std::string& path);

  TestedImage(const TestedImage&) = delete;
  ~TestedImage();

  [[nodiscard]] const Image& image() const { return *image_; }
  [[nodiscard]] const Plan& plan() const { return plan_; }
  [[nodiscard]] Duration default_limit() const { return settings_.timeout; }
  [[nodiscard]] bool restarts_for_each_test() const { return settings_.isolate; }

  Outcome run(const RunRequest& request);

 private:
  const Test* twin_of(const Test& test);

  std::unique_ptr<Image> own_image_;
  const Image* image_;
  const Board& board_;
  Plan plan_;
  const RunSettings& settings_;
  KeptTarget& target_;
  std::deque<Test> tests_;
  std::deque<TestOptions> options_;
};

}  // namespace manx::mutate
