// run_plan.hpp: loads the images of a run, and decides what each is to run and in which order.
#pragma once
#include <cstddef>
#include <deque>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "cli/run_options.hpp"
#include "host_checks/limit_audit.hpp"
#include "report/last_failures.hpp"

namespace manx {

class RunPlan {
 public:
  // Operators must have been engaged. It settles the seed in `options`. Throws InputError.
  explicit RunPlan(RunOptions& options);
  RunPlan(const RunPlan&) = delete;

  // The images in the order in which they are to start.
  [[nodiscard]] std::vector<size_t> order() const;

  // By image.
  std::deque<Image> images;
  std::deque<Board> boards;
  std::vector<PlanSubject> subjects;
  std::vector<Plan> plans;
  std::vector<size_t> selected;                    // in all the shards together
  std::vector<std::vector<LeftOutTest>> left_out;  // known only for a run that is stored
  std::vector<RecordedImage> records;
  std::vector<RecordedImage> story_records;  // in a project
  std::vector<LimitAudit*> audit_of;

  std::deque<LimitAudit> audits;  // one for each file of limits
  // The errors of images that have nothing to run, though the command line left nothing out.
  std::map<size_t, std::string> idle;

 private:
  using Names = std::set<std::string_view>;

  void load_images();
  void make_audits();
  void select();
  void warn_of_steps(size_t index) const;
  void settle_seed();
  void keep_failed(size_t index);
  std::optional<Names> choose_failed(size_t index, const LastFailures& failures, const Names& known,
                                     const Names& generated);
  void consider_tests_before(size_t index, const LastFailures& failures, const Names& planned, Names& wanted);
  void prepare_records(size_t index);
  void finish_plan(size_t index);

  RunOptions& options_;
  std::vector<LastFailures> failures_;
  std::vector<LastFailures> story_failures_;
  std::vector<RecordedOptions> recorded_options_;
  std::optional<uint64_t> given_seed_;
};

}  // namespace manx
