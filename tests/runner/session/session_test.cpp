// Seeded fault injection against the session, with no process and no clock.
#include <fmt/format.h>

#include <map>

#include "tests/support/command.hpp"
#include "tests/support/model_target.hpp"

using namespace manx;
using namespace tests;
using namespace std::chrono_literals;
using enum Script;

namespace {

// Each kind of ending follows a pass, which is the verdict that a lost frame could wrong.
const std::vector<Script> mixed = {
    passes, hangs,          passes, fails,         prints, faults,        passes, resets,
    passes, requires_false, skips,  expects_fault, passes, expects_reset, passes, fails_expecting_reset,
    passes};
const std::vector<Script> mixed_without_hang(mixed.begin() + 2, mixed.end());

// A scenario is five calls, so fewer of them must do.
std::vector<Script> scripts_for(Layout layout, bool can_restart) {
  if (layout == Layout::scenarios)
    return {passes, fails, passes, faults, requires_false, can_restart ? hangs : resets, passes};
  return can_restart ? mixed : mixed_without_hang;
}

const std::map<std::string, Layout> layouts = {{"range", Layout::range},
                                               {"scattered", Layout::scattered},
                                               {"rows", Layout::rows},
                                               {"scenarios", Layout::scenarios}};

// Returns how many verdicts were left unproved. Any other must be the true one.
size_t check_no_wrong_verdict(const std::vector<Script>& scripts, const ModelRun& run,
                              const std::string& what) {
  REQUIRE_EQ(run.verdicts.size(), scripts.size());
  size_t unproved = 0;
  for (size_t index = 0; index < scripts.size(); ++index) {
    if (is_unproved(run.verdicts[index])) {
      ++unproved;
    } else if (run.verdicts[index] != true_verdict(scripts[index])) {
      FAIL(fmt::format("{}: test {} got {}", what, index, name_of(run.verdicts[index])).c_str());
    }
  }
  return unproved;
}

// Damages each byte of a run in turn. One bad byte must cost no verdict at all.
void damage_each_byte(const std::vector<Script>& scripts, ModelOptions options,
                      const std::function<std::string(char)>& change) {
  const size_t total = run_model(scripts, options).wire_bytes;
  for (size_t target = 0; target < total; ++target) {
    options.damage = [&](size_t position, char byte) {
      return position == target ? change(byte) : std::string(1, byte);
    };
    const ModelRun run = run_model(scripts, options);
    REQUIRE_EQ(check_no_wrong_verdict(scripts, run, fmt::format("byte {}", target)), 0);
  }
}

}  // namespace

TEST(session, gives_true_verdicts_on_a_sound_link) {
  const ModelRun run = run_model(mixed);
  CHECK_EQ(check_no_wrong_verdict(mixed, run, "sound"), 0);
  CHECK_EQ(run.outputs[4], "hello\n");
  CHECK_EQ(run.outputs[5], "");
  CHECK(run.elapsed >= 10s && run.elapsed < 11s);
}

TEST(session, sends_one_range_for_passing_tests) {
  const ModelRun run = run_model(std::vector(1000, passes));
  CHECK_EQ(std::ranges::count(run.verdicts, Verdict::pass), 1000);
  CHECK_LE(run.wire_bytes, 8 * 1000 + 120);
  CHECK_EQ(run.restarts, 0);
}

TEST(session, sends_few_commands_for_calls_that_are_no_range) {
  for (const auto& [layout, max_commands] :
       {std::pair(Layout::scattered, 20), {Layout::rows, 20}, {Layout::scenarios, 120}}) {
    const ModelRun run = run_model(std::vector(340, passes), {.layout = layout});
    CHECK_EQ(std::ranges::count(run.verdicts, Verdict::pass), 340);
    CHECK_LE(run.run_commands, max_commands);
  }
}

TEST(session, blames_the_right_call_of_a_batch) {
  for (const auto& [name, layout] : layouts) {
    for (const bool has_debug_port : {false, true}) {
      const ModelRun run = run_model(mixed, {.layout = layout, .has_debug_port = has_debug_port});
      CHECK_EQ(check_no_wrong_verdict(mixed, run, name), 0);
      CHECK_EQ(run.outputs[4], "hello\n");
      for (size_t index = 0; index < mixed.size() && layout == Layout::scenarios; ++index)
        CHECK_EQ(run.steps[index], run.verdicts[index] == Verdict::pass ? 0 : 2);
    }
  }
}

TEST(session, ends_a_scenario_of_a_batch_at_its_failed_step) {
  const ModelRun run = run_model({passes, fails, passes, requires_false, skips, faults, prints},
                                 {.layout = Layout::scenarios});
  CHECK_EQ(run.calls, "(asb)(as)(asb)(as)(as)(as(asb)");
}

TEST(session, sends_little_again_when_batches_are_dropped) {
  const std::vector<Script> scripts(200, skips);
  CHECK_LE(run_model(scripts, {.layout = Layout::rows}).wire_bytes, run_model(scripts).wire_bytes + 200 * 36);
}

TEST(session, restarts_between_isolated_tests) {
  CHECK_EQ(run_model({passes, passes, passes}, {.isolate = true}).restarts, 2);
}

TEST_WITH(session, survives_one_bad_byte, (const char*, harm), (bool, can_restart), (const char*, layout)) {
  const std::map<std::string, std::function<std::string(char)>> harms = {
      {"dropped", [](char /*byte*/) { return ""; }},
      {"doubled", [](char byte) { return std::string(2, byte); }},
      {"one bit", [](char byte) { return std::string(1, static_cast<char>(byte ^ 1)); }},
      {"inverted", [](char byte) { return std::string(1, static_cast<char>(~byte)); }},
      {"a mark", [](char /*byte*/) { return "\xfe"; }}};
  damage_each_byte(scripts_for(layouts.at(layout), can_restart),
                   {.can_restart = can_restart, .layout = layouts.at(layout)}, harms.at(harm));
}
CASE(session, survives_one_bad_byte, "dropped", true, "range");
CASE(session, survives_one_bad_byte, "doubled", true, "range");
CASE(session, survives_one_bad_byte, "one bit", true, "range");
CASE(session, survives_one_bad_byte, "inverted", true, "range");
CASE(session, survives_one_bad_byte, "a mark", true, "range");
CASE(session, survives_one_bad_byte, "dropped", false, "range");
CASE(session, survives_one_bad_byte, "inverted", false, "range");
CASE(session, survives_one_bad_byte, "dropped", true, "rows");
CASE(session, survives_one_bad_byte, "doubled", false, "rows");
CASE(session, survives_one_bad_byte, "doubled", true, "scenarios");
CASE(session, survives_one_bad_byte, "one bit", true, "scattered");

TEST(session, passes_no_test_whose_only_failure_was_damaged) {
  for (const Script script : {fails_first_time, fails_first_time_expecting_reset}) {
    const std::vector<Script> scripts = {script};
    const size_t total = run_model(scripts).wire_bytes;
    for (size_t target = 0; target < total; ++target) {
      const auto drop = [&](size_t position, char byte) {
        return std::string(position == target ? 0 : 1, byte);
      };
      check_no_wrong_verdict(scripts, run_model(scripts, {drop}), fmt::format("byte {}", target));
    }
  }
}

TEST(session, passes_no_test_whose_whole_failure_was_lost_before_its_end) {
  const std::vector<Script> scripts = {fails_first_time};
  const size_t end = run_model(scripts).wire_bytes - MANX_WIRE_HEADER_BYTES - MANX_WIRE_CRC_BYTES;
  const size_t failure_bytes = run_model(scripts).wire_bytes - run_model({passes}).wire_bytes;
  for (size_t first = end - failure_bytes; first < end; ++first) {
    const auto drop = [&](size_t position, char byte) {
      return std::string(position >= first && position < end ? 0 : 1, byte);
    };
    CHECK_EQ(run_model(scripts, {drop}).verdicts, std::vector{Verdict::error});
  }
}

TEST(session, hears_all_before_an_expected_reset_on_a_port) {
  for (const bool can_restart : {false, true}) {
    damage_each_byte({passes, expects_reset, passes, fails_expecting_reset, passes},
                     {.can_restart = can_restart, .is_port = true},
                     [](char byte) { return std::string(1, static_cast<char>(byte ^ 1)); });
  }
}

TEST(session, reports_a_first_reset_that_leaves_no_trace_on_a_port) {
  CHECK_EQ(run_model({resets_first_time}, {.is_port = true}).verdicts,
           std::vector{Verdict::pass, Verdict::fault});
}

TEST(session, blames_no_test_for_a_stream_cut_at_any_byte) {
  const size_t total = run_model(mixed).wire_bytes;
  for (size_t cut = 0; cut < total; ++cut) {
    const ModelRun run = run_model(
        mixed, {[&](size_t position, char byte) { return std::string(position < cut ? 1 : 0, byte); }});
    REQUIRE_GT(check_no_wrong_verdict(mixed, run, fmt::format("cut at {}", cut)), 0);
    REQUIRE_FALSE(run.problem.empty());
  }
}

TEST_WITH(session, gives_no_wrong_verdict_in_random_noise, (unsigned, one_in), (bool, can_restart),
          (const char*, layout)) {
  const std::vector<Script> scripts = scripts_for(layouts.at(layout), can_restart);
  size_t unproved = 0;
  for (unsigned seed = 0; seed < (layouts.at(layout) == Layout::range ? 400 : 100); ++seed) {
    std::mt19937 random(seed);
    const auto noise = [&](size_t /*position*/, char byte) {
      if (random() % one_in != 0) return std::string(1, byte);
      const std::string harms[] = {"", {byte, byte}, {static_cast<char>(random())}};
      return harms[random() % 3];
    };
    unproved += check_no_wrong_verdict(
        scripts,
        run_model(scripts, {.damage = noise, .can_restart = can_restart, .layout = layouts.at(layout)}),
        fmt::format("seed {}", seed));
  }
  if (one_in >= 1000) CHECK_EQ(unproved, 0);
}
CASE(session, gives_no_wrong_verdict_in_random_noise, 1000, true, "range");
CASE(session, gives_no_wrong_verdict_in_random_noise, 1000, false, "range");
CASE(session, gives_no_wrong_verdict_in_random_noise, 200, true, "range");
CASE(session, gives_no_wrong_verdict_in_random_noise, 200, false, "range");
CASE(session, gives_no_wrong_verdict_in_random_noise, 40, true, "range");
CASE(session, gives_no_wrong_verdict_in_random_noise, 1000, false, "rows");
CASE(session, gives_no_wrong_verdict_in_random_noise, 200, true, "rows");
CASE(session, gives_no_wrong_verdict_in_random_noise, 200, true, "scattered");
CASE(session, gives_no_wrong_verdict_in_random_noise, 200, false, "scenarios");
CASE(session, gives_no_wrong_verdict_in_random_noise, 40, true, "scenarios");

TEST(session, blames_no_test_for_a_reset_between_tests) {
  const std::vector<Script> scripts = {skips, passes};
  CHECK_EQ(check_no_wrong_verdict(scripts, run_model(scripts, {.reset_before_run = 2}), "reset"), 0);
}

TEST(session, ends_the_run_at_a_hang_that_it_cannot_reset) {
  const ModelRun run = run_model({passes, hangs, passes}, {.can_restart = false});
  CHECK_EQ(run.verdicts, std::vector{Verdict::pass, Verdict::timeout, Verdict::not_run});
  CHECK(has(run.problem, "no way to reset"));
}
