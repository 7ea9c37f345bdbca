#include "tools/farm/jobs/run_settings.hpp"

#include "plan/board_names.hpp"
#include "plan/pattern.hpp"
#include "support/text.hpp"
#include "verdict/verdict.hpp"

namespace manx::farm {
namespace {

// Null if nothing but the test can be the cause.
const char* doubt_about_board(const Attempt& attempt, const RackBoard& rack, bool is_second_try) {
  if (attempt.failure_count != 0) return nullptr;
  const bool is_silent = attempt.ending == Attempt::Ending::timed_out && attempt.crash.backtrace.empty();
  if (is_silent && rack.is_beyond_reach())
    return "the board went silent, and with no reset or power_off command a hang cannot be told from a dead "
           "board";
  if (is_second_try) return nullptr;
  if (is_silent) return "the board went silent";
  const bool has_reset =
      attempt.ending == Attempt::Ending::crashed && attempt.crash.kind == Crash::Kind::reset;
  if (!has_reset || !rack.is_hardware()) return nullptr;
  return "the board reset, from a dip in its power or from a rare fault of the test";
}

}  // namespace

RunSettings run_settings(const TestSettings& test, const RackBoard& rack, bool is_second_try) {
  RunSettings settings{
      .timeout = test.timeout, .isolate = test.isolate, .repetition = {.repeat = test.iterations}};
  // A board that freezes looks like a test that hangs, unless its core is seen at work, and a dip in its
  // power looks like a test that resets it. So either blames the test only when it comes again.
  struct Evidence {
    const char* against_board = nullptr;
    bool against_test = false;
  };
  const auto evidence = std::make_shared<Evidence>();
  settings.observe = [&rack, is_second_try, evidence](const Attempt& attempt) {
    if (!blames_test(verdict_of(attempt))) return;
    const char* doubt = doubt_about_board(attempt, rack, is_second_try);
    doubt != nullptr ? void(evidence->against_board = doubt) : void(evidence->against_test = true);
  };
  settings.amend = [evidence](Result& result) {
    const Evidence found = std::exchange(*evidence, {});
    if (found.against_board == nullptr || found.against_test || !blames_test(result.verdict)) return true;
    mark_error(result, found.against_board);
    return true;
  };
  return settings;
}

Limits limits_for(const Farm& farm, const Image& image, const std::string& platform) {
  Limits limits = farm.limits_file.empty() ? Limits() : parse_limits(farm.limits_text, farm.limits_file);
  const size_t count = limits.entries.size();
  for (size_t index = 0; index < count; ++index) {
    if (!matches_glob(lower_case(limits.entries[index].platform), lower_case(own_board(image)))) continue;
    limits.entries.push_back(limits.entries[index]);
    limits.entries.back().platform = is_glob_or_tag(limits.entries[index].platform) ? "*" : platform;
  }
  return limits;
}

}  // namespace manx::farm
