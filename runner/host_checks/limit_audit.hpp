// limit_audit.hpp: finds the limits that no measurement of a run is checked against.
//
// Most are found before the run, from the images alone, and so also under CTest or in a shard. For a glob,
// the images only show which tests could make the measurement: its candidates. The limit is unmet once they
// have all ended without it. If there are several, CTest gets one more test that runs them all, and each
// shard records what it did not measure, for `manx report` to compare.
#pragma once
#include <cstddef>
#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "host_checks/limits.hpp"
#include "plan/plan.hpp"

namespace manx {

class LimitAudit {
 public:
  explicit LimitAudit(Limits limits);

  // `plan` is all that the image could run, before patterns and shards narrow it. The image must outlive
  // this.
  void add_image(const Image& image, const std::vector<std::string>& platforms, const Plan& plan);
  // These two come after the images. One is for a scenario that a filter left out, whose steps are not known.
  void add_scenario(std::string_view name);
  // The other is for one role of a test for two boards, which only its steps' limits apply to.
  void add_role(const Job& role);

  // Refuses a limit that no run of these plans could meet. Throws InputError.
  void refuse_idle() const;

  // Whether the job is one of several candidates of a limit, so that only a run of them all can check it.
  [[nodiscard]] bool needs_run_of(const Image& image, const Job& job) const;
  // Call it before keep_shard().
  void note_shard(const Image& image, const Plan& plan, unsigned shard, unsigned count);

  void take_result(const Image& image, const Result& result);
  // After the last result.
  [[nodiscard]] std::vector<InputError> unmet() const;
  // The errors of the limits that are unmet if every other shard says so too.
  [[nodiscard]] std::vector<std::string> unmet_in_shard() const;

 private:
  // A test, or one step of a scenario, that a heading may match.
  struct Item {
    enum class State : uint8_t { planned, left_out, other_board, no_arguments, no_scenario };

    const Test* test = nullptr;
    std::string_view name;  // with its arguments
    State state = State::left_out;
    std::string_view job;  // the name of its result, if it is planned
  };

  // What is known of one limit.
  struct Usage {
    std::vector<const Image*> images;  // of its platform
    bool matches_test = false;
    bool matches_filtered_scenario = false;
    bool has_candidate = false;
    bool name_is_in_image = false;  // as a string
    Item unrunnable;                // one that matches but cannot run, and a candidate if there is such a one
    bool unrunnable_is_candidate = false;

    bool has_left_out_candidate = false;
    bool has_skipped_candidate = false;
    size_t pending = 0;          // planned candidates that have neither passed nor skipped
    size_t in_other_shards = 0;  // of those

    std::set<std::string> literals;  // the names in the MEASUREs of the tests that match
    std::set<std::string> measured;  // by those tests
    bool saw_similar_name = false;   // of a measurement with no limit, one typo away
  };

  // A planned job that a glob matches.
  struct WatchedJob {
    std::map<size_t, bool> is_candidate;  // by limit
    bool has_ended = false;
  };

  void add_item(const Item& item, std::string_view scenario);
  void add_match(size_t index, const Item& item);
  [[nodiscard]] bool needs_measurement(size_t index) const;
  [[nodiscard]] bool lacks_measurement(size_t index) const;
  [[nodiscard]] InputError no_test_error(size_t index) const;
  [[nodiscard]] InputError unrunnable_error(size_t index) const;
  [[nodiscard]] InputError no_measurement_error(size_t index) const;

  Limits limits_;
  std::vector<Usage> usages_;  // by limit
  std::vector<size_t> globs_;
  std::unordered_map<std::string_view, std::vector<size_t>> by_heading_;  // the other limits
  bool has_filtered_scenario_ = false;
  std::set<std::string, std::less<>> suites_;
  std::set<std::string, std::less<>> listed_;  // the scenarios and rows
  // The names that each test's body measures. The empty test is all other code, and the empty name is one
  // that is made at run time.
  std::map<const Image*, std::unordered_map<std::string_view, std::set<std::string>>> names_by_test_;
  std::map<const Image*, std::unordered_map<std::string, WatchedJob>> watched_;  // by the job's name
};

}  // namespace manx
