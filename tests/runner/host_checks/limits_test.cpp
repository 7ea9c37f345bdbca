#include "host_checks/limits.hpp"

#include <manx/test.h>

#include <random>

#include "events/events.hpp"
#include "tests/support/command.hpp"
#include "tests/support/errors.hpp"

using namespace manx;

TEST(limits, prefer_the_narrowest_heading) {
  const Limits limits = parse_limits(R"toml(
    [qemu-m3.led.blinks]
    time = { max = 1 }
    ["qemu-*"."led.blinks"]
    time = { max = 2 }
    ["*"."led.*"]
    time = { max = 3 }
    ["*"."led.set(3)"]
    time = { max = 4 })toml",
                                     "a.toml");
  const auto most = [&](const char* platform, const char* test, const char* base) {
    const std::vector<const Limit*> found = PlatformLimits(limits, platform).of_test(test, base);
    return found.size() == 1 ? *found[0]->high : -1;
  };
  CHECK_EQ(most("QEMU-M3", "led.blinks", "led.blinks"), 1);
  CHECK_EQ(most("qemu-m0", "led.blinks", "led.blinks"), 2);
  CHECK_EQ(most("pc", "led.blinks", "led.blinks"), 3);
  CHECK_EQ(most("pc", "led.set(3)", "led.set"), 4);
  CHECK_EQ(most("pc", "uart.sends", "uart.sends"), -1);
}

TEST(limits, hold_the_ends_of_a_tolerance) {
  CHECK_EQ(*parse_limits("[a.b]\nc = { value = 0.7, tolerance = 0.1 }", "").entries.at(0).high, 0.8);
  CHECK_EQ(*parse_limits("[a.b]\nc = { value = -200, tolerance = '2.5 %' }", "").entries.at(0).low, -205);
}

TEST_WITH(limits, refuse, (const char*, entry), (const char*, cause)) {
  const std::string error =
      tests::error_of([&] { parse_limits(std::string("[pc.'a.b']\n") + entry, "a.toml"); });
  CHECK(tests::has(error, "a.toml:2: "));
  CHECK(tests::has(error, cause));
}
CASE(limits, refuse, "time = 4", "'time' is not a limit");
CASE(limits, refuse, "time = { mx = 4 }", "did you mean 'max'?");
CASE(limits, refuse, "time = { max = '4' }", "a number");
CASE(limits, refuse, "time = { max = nan }", "a number");
CASE(limits, refuse, "time = { min = 5, max = 4 }", "above its max");
CASE(limits, refuse, "time = { max = 4, tolerance = 1 }", "either a min or max");
CASE(limits, refuse, "time = { unit = 'ms' }", "either a min or max");
CASE(limits, refuse, "time = { value = 4, tolerance = '5' }", "not a tolerance");
CASE(limits, refuse, "time = { value = 0, tolerance = '-5%' }", "not a tolerance");
CASE(limits, refuse, "time = { drift = '5' }", "not a drift");
CASE(limits, refuse, "time = { drift = '+-5%' }", "not a drift");
CASE(limits, refuse, "time = { max = 4, runs = 7 }", "'runs' needs a drift");

TEST(limits, drift_from_the_median_of_earlier_runs) {
  const std::vector<EarlierValue> earlier{
      {9, 900, 900, "us"}, {8, 100, 200, "us"}, {7, 90, 190, "us"}, {6, 10, 20, "us"}, {5, 1, 1, "ms"}};
  const auto range = [&](const std::string& entry) {
    const Limits limits = parse_limits("[a.b]\nc = { " + entry + " }", "");
    std::string text;
    for (const DriftRange& found : drift_ranges(limits.entries.at(0).drift.value(), 10, earlier))
      text += (text.empty() ? "" : "; ") + describe_limits({.low = found.low, .high = found.high});
    return text;
  };
  CHECK_EQ(range("drift = '10%', runs = 3"), "90 to 220; 85.5 to 214.5");
  CHECK_EQ(range("drift = 1"), "94 to 196; 94 to 196");
  CHECK_EQ(range("drift = '+10%', since_run = 9"), "at most 990; at most 990");
  CHECK_EQ(range("drift = '-10%', runs = 1"), "at least 810; at least 85.5");
  CHECK_EQ(range("drift = 1, since_run = 10"), "");
  CHECK_EQ(range("drift = 1, since_run = 11"), range("drift = 1"));
}

TEST(limits, refuse_a_deep_heading) {
  std::string heading = "[pc";
  for (int part = 0; part < 100; ++part) heading += ".a";
  CHECK(tests::has(tests::error_of([&] { parse_limits(heading + "]", "a.toml"); }), "has over 16 parts"));
}

TEST(limits, are_sound_or_refused_whatever_is_cut_out) {
  const std::string whole =
      "[pc.'a.b']\nx = { min = 1, max = 22 }\n[m3.a.b]\ny = { value = -3, tolerance = '5%' }\n";
  std::mt19937 random(1);
  for (int round = 0; round < 1000; ++round) {
    const size_t at = random() % whole.size();
    try {
      for (const Limit& limit : parse_limits(std::string(whole).erase(at, random() % 6), "a.toml").entries)
        CHECK(limit.low && limit.high ? *limit.low <= *limit.high : limit.low || limit.high);
    } catch (const InputError& error) {
      CHECK(tests::has(error.what(), "a.toml:"));
    }
  }
}
