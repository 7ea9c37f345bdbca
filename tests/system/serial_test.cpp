// Boards at the end of a serial port: QEMU, which the test starts, on a pseudo-terminal.
#include <fcntl.h>
#include <sys/file.h>
#include <termios.h>

#include <random>

#include "tests/support/emulated_board.hpp"
#include "tests/support/report.hpp"

using namespace tests;

namespace {

const Build m3{"qemu-m3"};
const Words on_port{"--port", SerialCable::port};

Words m3_running(const std::string& image) { return {"-M", "mps2-an385", "-kernel", image}; }

void check_refused(const Outcome& outcome, std::string_view cause) {
  CHECK_EQ(outcome.status, 3);
  CHECK(has(outcome.output, cause));
  CHECK(has(outcome.output, "next:"));
}

// Holds a run in its middle, by dropping what the board is sent from then on.
struct Stall {
  std::string sent;
  std::atomic<bool> has_begun = false;
  std::atomic<bool> is_over = false;

  void operator()(std::string& bytes, bool from_board) {
    if (from_board || is_over) return;
    has_begun = manx::contains(sent += bytes, "middle");
    if (has_begun) bytes.clear();
  }
};

Words run_with_stall(const std::string& image) {
  const std::string list = write_file("list", "sum.of 2 3 first\nsum.of 2 3 middle\nsum.of 2 3 last");
  return Words{runner_program(), "run", image, "--list", list} + on_port;
}

}  // namespace

TEST_WITH(serial, runs_the_led_suite, (const char*, board), (const char*, machine)) {
  const Words suite = led_suite({board, "-Os"});
  const Scratch scratch;
  const EmulatedBoard emulated({"-M", machine, "-kernel", suite[0]});
  const Report report = manx_run(suite + on_port);
  CHECK(has(report.output, "0 failed"));
  CHECK_EQ(report.status, 0);
  CHECK_EQ(report.counts.at("pass"), led_passes);
}
CASE(serial, runs_the_led_suite, "microbit", "microbit");
CASE(serial, runs_the_led_suite, "stm32vldiscovery", "stm32vldiscovery");

TEST(serial, noise_changes_no_verdict) {
  const Words suite = led_suite(m3);
  const Scratch scratch;
  std::atomic<int> mishaps = 0;
  // Boot noise, and then about one byte in 200 is changed, lost or doubled, in both directions.
  const auto noise = [&, random = std::minstd_rand(1), has_booted = false](std::string& bytes,
                                                                           bool from_board) mutable {
    std::string noisy =
        from_board && !std::exchange(has_booted, true) ? "\xff\xfe\xf8 boot loader 1.2\r\n\xfe" : "";
    for (const char byte : bytes) {
      const auto luck = mishaps < 6 ? random() % 600 : 3;
      mishaps += luck < 3 ? 1 : 0;
      noisy.append(luck == 0 ? 0 : luck == 1 ? 2 : 1, static_cast<char>(luck == 2 ? byte ^ 0x10 : byte));
    }
    bytes = noisy;
  };
  const EmulatedBoard board(m3_running(suite[0]), noise);
  const Report report =
      manx_run(suite + on_port +
               Words{"--list", write_file("more", "led.set 2 0x08"), "--repeat", "2", "--timeout", "3s"});
  CHECK_GE(mishaps.load(), 4);
  CHECK(has(report.output, "1 failed"));
  CHECK_EQ(report.counts.at("pass"), led_passes);
  CHECK_EQ(report["led.set(2, 0x08)"].verdict, "fail");
}

TEST(serial, waits_for_a_board_that_is_slow_to_boot) {
  const std::string image = firmware("uart", m3);
  const Scratch scratch;
  // As one that the port's opening has reset, it misses the first greetings.
  const EmulatedBoard board(m3_running(image), [missed = 0](std::string& bytes, bool from_board) mutable {
    if (!from_board && ++missed <= 6) bytes.clear();
  });
  CHECK_EQ(manx_run(on_port + Words{image, "-t", "board.starts_fresh"}).verdicts(), "pass");
}

TEST(serial, each_run_starts_fresh, "@quick") {
  const std::string image = firmware("uart", m3);
  const Scratch scratch;
  const EmulatedBoard board(m3_running(image));
  const auto verdicts = [&](const std::string& test) {
    return manx_run(on_port + Words{image, "--no-flash", "-t", test}).verdicts();
  };
  CHECK_EQ(verdicts("board.starts_fresh"), "pass");
  // The board is left idle, and then halted.
  CHECK_EQ(verdicts("board.starts_fresh"), "pass");
  CHECK_EQ(verdicts("board.faults"), "fault");
  CHECK_EQ(verdicts("board.starts_fresh"), "pass");
}

TEST(serial, images_for_one_board_take_turns) {
  const std::string image = firmware("uart", m3);
  const Scratch scratch;
  const EmulatedBoard board(m3_running(image));
  const std::string copy = write_file("copy.elf", file_text(image));
  CHECK_EQ(manx_run(on_port + Words{image, copy, "-j", "2", "-t", "board.starts_fresh"}).verdicts(),
           "pass pass");
}

TEST_WITH(serial, refuses_stale_firmware, (const char*, older), (const char*, earlier_test)) {
  const std::string image = firmware("uart", m3);
  const std::string on_board = firmware(older, m3);
  const Scratch scratch;
  const EmulatedBoard board(m3_running(on_board));
  if (*earlier_test != 0) CHECK_LE(manx_run(on_port + Words{on_board, "-t", earlier_test}).status, 1);
  const Report report = manx_run(on_port + Words{image, "-t", "board.passes_after"});
  check_refused(report, "its firmware is stale");
  CHECK_EQ(report.verdicts(), "not-run");
}
CASE(serial, refuses_stale_firmware, "other", "");
CASE(serial, refuses_stale_firmware, "other", "board.faults");
CASE(serial, refuses_stale_firmware, "larger", "more.passes");

TEST(serial, runs_the_flash_and_reset_commands) {
  const std::string image = firmware("uart", m3);
  const Scratch scratch;
  // QEMU's monitor stands for the reset pin.
  must_run({"mkfifo", "monitor.in", "monitor.out"});
  const EmulatedBoard board(m3_running(image) + Words{"-monitor", "pipe:monitor"});
  const Words words{image, "-t", "board.*", "--board", write_file("board.toml", R"(launcher = "serial"
flash = ["cp", "{image}", "{board}/flashed $(x);"]
reset = ["sh", "-c", "echo system_reset >monitor.in; echo $0 $1 >reset", "{port}", "{baud}"]
[serial]
port = "./p*t"
baud = 9600
)")};
  CHECK_EQ(manx_run(words).verdicts(), "pass fault timeout fault pass");
  CHECK(file_text("flashed $(x);") == file_text(image));
  CHECK_EQ(file_text("reset"), "./port 9600\n");
  CHECK_EQ(board.cable.speed(), B9600);

  std::filesystem::remove("flashed $(x);");
  CHECK_EQ(manx_run(words + Words{"--no-flash", "-t", "!board.*[sh]"}).verdicts(), "pass");
  CHECK_FALSE(std::filesystem::exists("flashed $(x);"));

  write_file("board.toml", "launcher = 'serial'\nflash = ['sh', '-c', 'echo no chip; exit 7']");
  check_refused(manx_run(words + on_port), "the board's flash command, sh, failed with status 7 | no chip");
}

TEST(serial, goes_on_when_a_port_comes_back) {
  const std::string image = firmware("uart", m3);
  const Scratch scratch;
  Stall stall;
  EmulatedBoard board(m3_running(image), std::ref(stall));
  Command command(run_with_stall(image) + Words{"--json", "results.jsonl"});
  wait_until([&] { return stall.has_begun.load(); });
  board.cable.unplug();
  board.cable.plug_in();
  stall.is_over = true;
  CHECK_EQ(read_report("results.jsonl", command.wait()).verdicts(), "pass pass pass");
}

// Each takes 5 s, so they run side by side.
TEST(serial, says_why_it_gives_up_on_a_board) {
  const std::string image = firmware("uart", m3);
  const Scratch scratch;
  const auto run_on = [&](const std::string& port, const Words& words) {
    std::filesystem::rename(SerialCable::port, port);
    return Command(Words{runner_program(), "run", image, "--port", port, "--timeout", "5s"} + words);
  };
  const SerialCable dead_cable([](std::string& bytes, bool /*from_board*/) { bytes.clear(); });
  Command silent = run_on("./silent", {});
  const EmulatedBoard fast_board(m3_running(image), [](std::string& bytes, bool from_board) {
    for (char& byte : bytes) byte = from_board ? static_cast<char>(byte << 3 | 0x80) : byte;
  });
  Command garbled = run_on("./garbled", {"--baud", "57600"});
  const EmulatedBoard sound_board(m3_running(image));
  Command hung = run_on("./hung", {"-t", "board.*", "--json", "hung.jsonl"});
  Stall stall;
  EmulatedBoard loose_board(m3_running(image), std::ref(stall));
  Command unplugged(run_with_stall(image));
  wait_until([&] { return stall.has_begun.load(); });
  loose_board.cable.unplug();

  check_refused(silent.wait(), "did not say hello");
  check_refused(garbled.wait(), "only garbage at 57600 baud");
  check_refused(unplugged.wait(), "the port ./port went away, and did not come back");
  const Report report = read_report("hung.jsonl", hung.wait());
  CHECK_EQ(report.verdicts(), "pass fault timeout not-run not-run");
  CHECK(has(report.output, "there is no way to reset it"));
}

TEST(serial, says_why_a_port_cannot_be_used, "@quick") {
  const std::string image = firmware("uart", m3);
  const Scratch scratch;
  check_refused(manx_run(on_port + Words{image}), "there is no port ./port");
  check_refused(manx_run({image, "--port", write_file("notes", "kept")}), "notes is not a serial port");
  CHECK_EQ(file_text("notes"), "kept");

  const SerialCable cable;
  const manx::Descriptor holder(open(SerialCable::port, O_RDWR | O_NOCTTY | O_CLOEXEC));
  flock(holder.get(), LOCK_EX);
  check_refused(manx_run(on_port + Words{image}), "the port ./port is busy: serial_test (process");

  std::filesystem::permissions(SerialCable::port, std::filesystem::perms::none);
  const Words as_user =
      getuid() == 0 ? Words{"setpriv", "--bounding-set=-dac_override,-dac_read_search"} : Words{};
  check_refused(run(as_user + Words{runner_program(), "run", image} + on_port),
                "no permission to open the port");

  const Report wrong_link = manx_run(on_port + Words{firmware("semihosting", m3)});
  CHECK_EQ(wrong_link.status, 2);
  CHECK(has(wrong_link.output, "build it with HOSTOPS uart"));
}

TEST_WITH(serial, compares_flash_that_is_marked_writable, (const char*, section)) {
  const std::string image = firmware("writable_flash", m3);
  const Scratch scratch;
  must_run({"arm-none-eabi-objcopy", "--update-section", section + ("=" + write_file("word", "1234")), image,
            "newer.elf"});
  const EmulatedBoard board(m3_running(image));
  CHECK_EQ(manx_run(on_port + Words{image}).verdicts(), "pass");
  check_refused(manx_run(on_port + Words{"newer.elf"}), "its firmware is stale");
  if (section != std::string_view(".settings")) return;
  const std::string rewrites = write_file("board.toml", "launcher = 'serial'\npatched = ['.settings']");
  CHECK_EQ(manx_run(on_port + Words{"newer.elf", "--board", rewrites}).verdicts(), "pass");
}
CASE(serial, compares_flash_that_is_marked_writable, ".commands");
CASE(serial, compares_flash_that_is_marked_writable, ".constructors");
CASE(serial, compares_flash_that_is_marked_writable, ".settings");
CASE(serial, compares_flash_that_is_marked_writable, ".distant");

TEST(serial, compares_what_lies_under_a_null_guard_of_the_firmwares) {
  const Build build = jtag_build("cortex-m3");
  const std::string image = firmware("own_guard", build);
  const Scratch scratch;
  must_run({"arm-none-eabi-objcopy", "-O", "binary", "-j", ".vectors", image, "vectors"});
  std::string vectors = file_text("vectors");
  vectors.at(4 * 14) ^= 4;
  must_run({"arm-none-eabi-objcopy", "--update-section", ".vectors=" + write_file("vectors", vectors), image,
            "newer.elf"});
  const EmulatedBoard board(Words{"-M", "lm3s6965evb", "-kernel", image});
  CHECK_EQ(manx_run(on_port + Words{image}).verdicts(), "pass fault");
  check_refused(manx_run(on_port + Words{"newer.elf"}), "its firmware is stale");
}
