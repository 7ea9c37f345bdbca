// limit_audit.hpp: finds the limits that meet no measurement in any image of a run.
//
// Most are found before the run, from the images alone, and so also under CTest or in a shard. A name that
// is made at run time, or measured in a shared function, is missed only once every test under its heading
// has passed without it, or when one of them measures a name that it is a slip for. So CTest gets one more
// test that runs them all, and each shard records what it missed, for `manx report` to compare.
#pragma once
#include <cstddef>
#include <map>
#include <set>
#include <string>
#include <unordered_map>
#include <vector>

#include "host_checks/limits.hpp"
#include "plan/plan.hpp"

namespace manx {

class LimitAudit {
 public:
  explicit LimitAudit(Limits limits) : limits_(std::move(limits)), uses_(limits_.entries.size()) {}

  // `plan` is all that the image could run, before patterns and shards narrow it. The image must stay.
  void add_image(const Image& image, const std::vector<std::string>& platforms, const Plan& plan);
  // One that exists, but is in no plan.
  void add_scenario(std::string_view name);

  // After the last image. Throws InputError.
  void refuse_idle() const;

  // Whether the job is under a limit of which only a run can tell if it meets a measurement.
  [[nodiscard]] bool needs_run_of(const Image& image, const Job& job) const;
  // Call it before keep_shard().
  void note_shard(const Image& image, const Plan& plan, unsigned shard, unsigned count);

  void take_result(const Image& image, const Result& result);
  // After the last result.
  [[nodiscard]] std::vector<InputError> unmet() const;
  // The errors of the limits that are unmet if every other shard says so too.
  [[nodiscard]] std::vector<std::string> unmet_in_shard() const;

 private:
  struct Use {
    std::vector<const Image*> images;  // of its platform
    bool covers_tests = false;
    bool may_be_measured = false;
    bool is_in_a_test = false;  // the body of one under its heading measures it by a literal name
    bool is_in_image = false;   // its name, as a string
    bool was_measured = false;
    bool met_its_like = false;      // a measurement with no limit, whose name is one slip away
    size_t unproved = 0;            // tests under its heading that have not passed
    size_t in_other_shards = 0;     // of those
    std::set<std::string> offered;  // the names that those tests measure
  };

  void add_glob(size_t index, const Image& image, const Plan& plan);
  [[nodiscard]] bool needs_measurement(size_t index) const;
  [[nodiscard]] InputError no_test_for(size_t index) const;
  [[nodiscard]] InputError no_measurement_for(size_t index) const;

  struct Watched {
    std::vector<size_t> limits;
    bool has_passed = false;
  };

  Limits limits_;
  std::vector<Use> uses_;  // by limit
  std::set<std::string, std::less<>> suites_;
  std::set<std::string, std::less<>> listed_;                                 // the scenarios and rows
  std::map<const Image*, std::unordered_map<std::string, Watched>> watched_;  // by the job's name
};

}  // namespace manx
