// batches_part.cpp: rows, steps, generated cases and shuffled tests, beside as many plain tests.
#include <fmt/format.h>

#include <random>

#include "boards.hpp"
#include "footprint.hpp"
#include "part.hpp"

namespace bench {
namespace {

constexpr double max_share_of_plain_tests = 3;
constexpr double max_row_bytes = 24;

Job listing(const Path& image, const std::string& name, const std::string& list, size_t results) {
  return manx_passes(results, {image, "--list", write_if_changed(scratch_file(name + ".tests"), list)});
}

// The numbers fill their 32 bits, which is the worst case.
Job random_rows(const Path& image, size_t rows) {
  std::mt19937 random(1);
  std::string list;
  for (size_t row = 0; row < rows; ++row) {
    const auto number = static_cast<int>(random());
    list += fmt::format("rows.mirrors {} {}\n", number, ~number);
  }
  return listing(image, fmt::format("mirrors{}", rows), list, rows);
}

Job random_steps(const Path& image, size_t steps) {
  constexpr size_t steps_in_scenario = 10;
  std::mt19937 random(1);
  std::string list;
  for (size_t scenario = 0; scenario < steps / steps_in_scenario; ++scenario) {
    list += fmt::format("scenario \"sum {}\"\n", scenario);
    for (size_t step = 0, total = 0; step < steps_in_scenario; ++step) {
      const size_t number = 1 + random() % 100'000;
      list += fmt::format("sum.add {} {}\n", number, total += number);
    }
    list += "end\n";
  }
  return listing(image, fmt::format("sums{}", steps), list, steps / steps_in_scenario);
}

Job behind_usb_adapter(Job job) {
  job.start_board = [image = job.command.at(2)] {
    return start_serial_board(image, std::chrono::milliseconds(16));
  };
  job.command.insert(job.command.end(), {"--port", paced_port});
  return job;
}

Job behind_openocd(Job job) {
  job.start_board = start_jtag_board;
  return job;
}

void measure_batches(Scoreboard& scores) {
  constexpr size_t count = 1'000;
  const auto compare = [&](const char* work, const Job& job, const Job& plain, int rounds) {
    race(scores, {work, "plain tests", {}, max_share_of_plain_tests}, job, plain, rounds);
  };
  const Path source = own_file("batches_tests.c");
  const Path image = build_manx_source(source, "qemu-m3");
  const Path plain_image = build({&manx_c, count, 1, "qemu-m3"});
  const Job plain = manx_passes(count, {plain_image});
  compare("1,000 rows under QEMU", random_rows(image, count), plain, 11);
  compare("1,000 steps under QEMU", random_steps(image, count), plain, 11);
  compare("1,000 generated cases under QEMU",
          manx_passes(count, {image, "-t", "rows.commutes", "--generate", "1000"}), plain, 11);
  compare("1,000 shuffled tests under QEMU", manx_passes(count, {plain_image, "--shuffle"}), plain, 11);

  const Job serial_rows = behind_usb_adapter(random_rows(image, count));
  const double bytes = wire_bytes_of_test(serial_rows, count);
  const double share = bytes / max_row_bytes;
  score(scores, {"Link traffic of a row of two integers", "24 B", {share, share, share}, 1},
        fmt::format("{:.1f} B", bytes));
  compare("1,000 rows over a serial port with latency", serial_rows, behind_usb_adapter(plain), 1);

  const std::string board = jtag_board_folder();
  compare("100 rows through OpenOCD",
          behind_openocd(random_rows(build_manx_source(source, board, "HOSTOPS semihosting"), 100)),
          behind_openocd(manx_passes(100, {build({&manx_semihosting, 100, 1, board})})), 1);

  measure_growth({"rows qemu-m3", "rows", count, [&](size_t size) { return random_rows(image, size); }},
                 scores);
}

const Part batches_part("batches", measure_batches);

}  // namespace
}  // namespace bench
