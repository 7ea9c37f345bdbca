// footprint.hpp: the goals for flash, RAM and the wire, which are exact. A test guards them too.
#pragma once
#include "projects.hpp"

namespace bench {

// Each test has 10 checks. The floor only calls the code under test. It and Unity 2.7.1, which Debian does
// not have, were built with GCC 12.2, -Os, section collection, newlib-nano or picolibc, and the start-up in
// bare/.
struct FlashGoal {
  const char* board;
  size_t tests;
  size_t floor_bytes;
  size_t unity_bytes;
  bool is_for_full_run = false;  // of the tests

  // Half of what Unity adds. In the smallest image, no more than Unity.
  [[nodiscard]] constexpr size_t max_bytes() const {
    return tests == 1 ? unity_bytes : floor_bytes + (unity_bytes - floor_bytes) / 2;
  }
  [[nodiscard]] Workload workload() const { return {&manx_c, tests, 10, board}; }
};

constexpr FlashGoal flash_goals[] = {
    {"qemu-m3", 100, 8'362, 33'471},        {"qemu-m0", 100, 8'074, 34'971},
    {"qemu-arm7", 100, 11'938, 50'663},     {"qemu-m3", 1, 486, 3'053},
    {"qemu-arm7", 1, 618, 4'553},           {"qemu-m7", 100, 8'434, 33'541, true},
    {"qemu-m33", 100, 8'362, 33'469, true}, {"qemu-m55", 100, 8'378, 33'497, true},
    {"qemu-rv32", 100, 9'982, 36'340, true}};

constexpr size_t max_bytes_added_to_googletest = 8'000;
constexpr size_t max_ram_bytes = 128;
constexpr size_t unity_ram_bytes = 132;
constexpr double max_wire_bytes = 12;
constexpr double unity_wire_bytes = 56;

struct Footprint {
  size_t flash_bytes = 0;  // text and data
  size_t ram_bytes = 0;    // data and bss
  bool has_heap = false;
};

// Of a 32-bit image.
Footprint footprint_of(const Path& image);

// Runs the image. All bytes of both directions, the greeting too, shared among its tests.
double wire_bytes_of_test(const Path& image, size_t tests);
double wire_bytes_of_test(Job run, size_t tests);

}  // namespace bench
