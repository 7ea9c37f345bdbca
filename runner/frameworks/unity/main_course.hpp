// main_course.hpp: reads what a Unity main did from an attempt.
#pragma once
#include <manx/detail/unity_requests.h>
#include <cstdint>
#include <unordered_map>

#include "elf/debug_info.hpp"
#include "image/image.hpp"
#include "plan/plan.hpp"
#include "verdict/attempt.hpp"

namespace manx {

// For a main that has passed its last UNITY_END, and on a board may now loop for ever.
constexpr Duration wait_after_last_end = std::chrono::milliseconds(250);

constexpr size_t max_calls_into_main = 10'000;

// Some sketches call UNITY_END in every turn of loop() once their tests are over.
constexpr size_t max_idle_ends = 100;

// A job that sends `request` as it is. `entry` must outlive it.
Job call_into_main(const Test& entry, uint32_t request);

// The status that main ended with, if it did.
std::optional<int> exit_status_of(const Attempt& attempt);

class TestNamer {
 public:
  explicit TestNamer(const Image& image);

  // The name of a test that announced itself, as `function`, and where it is defined.
  StackFrame identify(const CheckEvent& announcement);

  // The name that RUN_TEST or its like gave it.
  [[nodiscard]] std::string given_name(const CheckEvent& announcement) const;

 private:
  const Image& image_;
  DebugInfo debug_info_;
  std::unordered_map<std::string_view, Address> functions_;
  std::unordered_map<uint32_t, std::string> names_by_key_;
};

}  // namespace manx
