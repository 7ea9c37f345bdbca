// Boards that a farm does not start itself, and manx board.
#include <fmt/format.h>
#include <sys/stat.h>

#include <csignal>

#include "tests/support/emulated_board.hpp"
#include "tests/support/farms.hpp"
#include "tests/support/keyboard.hpp"

using namespace tests;
namespace fs = std::filesystem;

namespace {

// QEMU on a cable. The command `switch_on` resets it.
EmulatedBoard wired_board(const std::string& image, SerialCable::Noise noise = nullptr) {
  for (const char* name : {"switch.in", "switch.out"}) mkfifo(name, 0600);
  return EmulatedBoard({"-M", "mps2-an385", "-kernel", image, "-monitor", "pipe:switch"}, std::move(noise));
}

const std::string switch_on = "echo system_reset > switch.in";

// Once, in the middle of a test. It says nothing more while there is a file "frozen".
SerialCable::Noise freezing() {
  return [heard = std::string()](std::string& bytes, bool from_board) mutable {
    if (fs::exists("frozen")) bytes.clear();
    if (!from_board || manx::contains(heard, "counted")) return;
    heard += bytes;
    if (!manx::contains(heard, "counted")) return;
    bytes.resize(bytes.size() - (heard.size() - heard.find("counted") - 7));
    write_file("frozen", "");
  };
}

std::string wired_section(const std::string& power_off, const std::string& power_on) {
  return farm_board("wired", "qemu-m3",
                    fmt::format("port = './port'\npower_off = '{}'\npower_on = '{}'", power_off, power_on));
}

Words manx_board(const Words& words) { return Words{runner_program(), "board"} + words; }

std::string two_hosts() { return farm_board("pc-a", "pc") + farm_board("pc-b", "pc"); }

void await_lease() {
  wait_until([] { return manx::contains(run(manx_board({"list"})).output, "leased by"); });
}

}  // namespace

TEST(farm_boards, move_the_work_of_one_that_dies_in_a_test_but_do_not_pass_that_test) {
  const std::string image = farm_image("steady");
  const Scratch scratch;
  const EmulatedBoard board = wired_board(image, freezing());
  const Words farm = write_farm("timeout = '2s'\n" + farm_build("m3", "qemu-m3", image) +
                                wired_section("true", "test ! -e frozen") + farm_board("spare", "qemu-m3"));
  CHECK_EQ(run(farm).status, 3);
  CHECK_EQ(ask_history("SELECT verdict, count(*) FROM results GROUP BY 1"), "error 1; pass 6");
  CHECK_EQ(ask_history("SELECT board FROM results WHERE verdict = 'error'"), "wired");
  CHECK_EQ(ask_history("SELECT name, state, tests > 0 FROM boards"), "wired set aside 1; spare ready 1");
}

TEST(farm_boards, neither_blame_nor_pass_a_test_after_a_freeze_that_a_power_cycle_cures) {
  const std::string image = farm_image("steady");
  const Scratch scratch;
  const EmulatedBoard board = wired_board(image, freezing());
  const Words farm = write_farm("iterations = 2\ntimeout = '2s'\n" + farm_build("m3", "qemu-m3", image) +
                                wired_section("rm -f frozen", switch_on));
  CHECK_EQ(run(farm).status, 3);
  CHECK_EQ(
      ask_history("SELECT verdict, attempts, headline FROM results WHERE headline LIKE 'it was%' LIMIT 1"),
      "error 2 it was run again: on wired, the board went silent");
}

TEST(farm_boards, do_not_pass_a_test_in_which_the_port_vanished) {
  const std::string image = farm_image("steady");
  const Scratch scratch;
  EmulatedBoard board = wired_board(image, freezing());
  Command farm(write_farm("timeout = '1m'\n" + farm_build("m3", "qemu-m3", image) +
                          wired_section("true", "test ! -e frozen") + farm_board("spare", "qemu-m3")));
  wait_until([] { return fs::exists("frozen"); });
  board.cable.unplug();
  const Outcome outcome = farm.wait();
  CHECK_EQ(outcome.status, 3);
  CHECK(has(outcome.output, "it was run again: on wired, the port ./port went away"));
  CHECK_EQ(ask_history("SELECT verdict, count(*) FROM results GROUP BY 1"), "error 1; pass 6");
}

TEST(farm_boards, blame_a_test_for_a_hang_or_a_reset_only_if_it_comes_again) {
  const std::string image = farm_image("unruly");
  const Scratch scratch;
  const EmulatedBoard board = wired_board(image);
  const std::string build = farm_build("m3", "qemu-m3", image);
  const Outcome outcome = run(write_farm(build + wired_section("true", switch_on)));
  CHECK_EQ(outcome.status, 1);
  CHECK(has(outcome.output, "wired needs a look: it had trouble: in unruly.resets_once, the board reset"));
  // An emulator has no power to lose.
  run(write_farm(build + "tests = '*once'\n" + farm_board("m3-a", "qemu-m3")));
  CHECK_EQ(ask_history("SELECT name, verdict FROM results JOIN tests ON id = test ORDER BY run, name"),
           "unruly.hangs timeout; unruly.resets fault; unruly.resets_once error; unruly.resets_once fault");
}

TEST(farm_boards, run_a_unity_main_again_after_a_dip) {
  const std::string image = farm_image("dipping_main");
  const Scratch scratch;
  const EmulatedBoard board = wired_board(image);
  CHECK_EQ(run(write_farm(farm_build("m3", "qemu-m3", image) + wired_section("true", switch_on))).status, 3);
  CHECK(ask_history("SELECT verdict, headline FROM results").starts_with("error it was run again"));
}

TEST(farm_boards, keep_an_error_outside_the_tests_of_a_unity_main) {
  const std::string image = farm_image("late_dip");
  const Scratch scratch;
  const EmulatedBoard board = wired_board(image);
  CHECK_EQ(run(write_farm(farm_build("m3", "qemu-m3", image) + wired_section("true", switch_on))).status, 3);
  CHECK_EQ(ask_history("SELECT verdict FROM results"), "pass; error");
}

TEST(farm_boards, give_exit_code_3_when_none_is_left, "@quick") {
  const Scratch scratch;
  const Outcome outcome = run(write_farm(farm_build("m3", "qemu-m3", farm_image("steady")) +
                                         farm_board("unplugged", "qemu-m3", "port = './no-port'")));
  CHECK_EQ(outcome.status, 3);
  CHECK(has(outcome.output, "unplugged: there is no port ./no-port"));
  CHECK_EQ(ask_history("SELECT verdict, count(*) FROM results GROUP BY 1"), "not-run 7");
}

TEST(farm_boards, are_never_emulated_if_they_have_a_probe) {
  const Scratch scratch;
  const auto run_on = [](const std::string& platform) {
    return run(write_farm(farm_build("m3", platform, farm_image("steady")) +
                          farm_board("real", platform, "probe = '123'")));
  };
  const Outcome refused = run_on("qemu-m3");
  CHECK_EQ(refused.status, 2);
  CHECK(refused.output.starts_with("farm.toml:"));
  // Here only the image says how it is launched.
  const Outcome unrun = run_on("rack");
  CHECK_EQ(unrun.status, 3);
  CHECK(has(unrun.output, "'real' has a probe, but its tests would be emulated"));
}

TEST(farm_boards, give_a_warning_if_they_cannot_be_switched_off) {
  const Scratch scratch;
  const std::string output =
      must_run(write_farm(farm_build("host", "pc", farm_image("steady", "pc")) +
                          farm_board("pc-a", "pc", "power_on = 'true'\npower_off = 'false'")));
  CHECK(has(output, "warning: the board pc-a needs a look: it had trouble: its power_off command failed"));
  CHECK(has(file_text("out/index.html"), "its power_off command failed"));
}

TEST(farm_boards, flash_a_chip_through_openocd) {
  const Build build = jtag_build("cortex-m3");
  const std::string image = build_image("tests/fixtures/firmware", "uart", build);
  const Scratch scratch;
  const JtagBoard board("cortex-m3");
  const std::string file = fmt::format("board = '{}/board.toml'\nport = './port'", build.board);
  const std::string test(manx::split(call_manx({"list", image}).output, "\n").at(0));
  must_run(write_farm(farm_build("chip", "lm3s", image, "tests = ['" + test + "']") +
                      farm_board("lm3s-a", "lm3s", file)));
  CHECK_EQ(ask_history("SELECT verdict, board FROM results"), "pass lm3s-a");
  CHECK(has(must_run(manx_board({"reset", "lm3s-a"})), "lm3s-a was reset"));
}

TEST(farm_boards, are_not_shared_and_come_free_when_the_holder_dies, "@quick") {
  const Scratch scratch;
  const std::string build = farm_build("host", "pc", farm_image("steady", "pc"));
  const Words farm = write_farm("board_wait = '300ms'\n" + build + two_hosts());
  Command holder(manx_board({"lease", "pc-a", "--", "sleep", "600"}));
  await_lease();
  const Outcome refused = run(manx_board({"lease", "pc-a", "--", "true"}));
  CHECK_EQ(refused.status, 3);
  CHECK(has(refused.output, "pc-a is leased by"));
  CHECK_EQ(must_run(manx_board({"lease", "pc", "--", "printenv", "MANX_FARM_BOARD"})), "pc-b\n");
  CHECK_EQ(run(farm).status, 0);
  CHECK_EQ(ask_history("SELECT DISTINCT board FROM results WHERE verdict = 'pass'"), "pc-b");

  const Outcome kept_out =
      run(write_farm("board_wait = '300ms'\n" + build + "boards = ['pc-a']\n" + two_hosts()));
  CHECK_EQ(kept_out.status, 3);
  CHECK(has(kept_out.output, "pc-a: for over 300 ms it was leased by"));

  Command patient(write_farm(build + "boards = ['pc-a']\n" + two_hosts()));
  wait_until([] {
    return ask_history("SELECT state FROM boards WHERE run = 3 AND name = 'pc-a'") == "unavailable";
  });
  holder.signal(SIGKILL);
  CHECK_EQ(patient.wait().status, 0);
  CHECK_EQ(run(manx_board({"lease", "pc-a", "--", "sh", "-c", "exit 7"})).status, 7);
}

TEST(farm_boards, stay_faulty_since_the_first_night_until_they_work_again, "@quick") {
  const Scratch scratch;
  const Words farm =
      write_farm(farm_build("host", "pc", farm_image("steady", "pc")) +
                 farm_board("pc-a", "pc", "power_on = 'test -e repaired'") + farm_board("pc-b", "pc"));
  must_run(farm);
  write_file("manx-board-pc-a.fault",
             file_text("manx-board-pc-a.fault").replace(0, 20, "2020-02-02T02:02:02Z"));
  const std::string fault = "faulty since 2020-02-02T02:02:02Z: its power_on command failed";
  CHECK(has(must_run(farm), "pc-a needs a look: set aside, " + fault));
  CHECK(has(must_run(manx_board({"list"})), "pc-a pc emulated " + fault));
  CHECK(has(file_text("out/index.html"), fault));
  CHECK(has(run(manx_board({"check", "pc-a"})).output, "pc-a is " + fault));
  const Words without = {
      "farm", "run",
      write_file("other.toml", "leases = '.'\n" + farm_build("host", "other", farm_image("steady", "pc")) +
                                   farm_board("pc-a", "pc") + farm_board("pc-b", "other"))};
  CHECK(has(call_manx(without).output, "pc-a needs a look: not used, " + fault));
  write_file("repaired", "");
  must_run(farm);
  CHECK(has(must_run(manx_board({"list"})), "pc-a pc emulated free"));
}

TEST(farm_boards, are_checked_before_they_are_leased_by_platform, "@quick") {
  const Scratch scratch;
  write_farm(farm_board("a", "x", "port = './gone'") + farm_board("b", "x", "port = './port'"));
  const Words lease = manx_board({"lease", "x", "--wait", "--", "printenv", "MANX_FARM_BOARD"});
  const Outcome none = run(lease);
  CHECK_EQ(none.status, 3);
  CHECK(has(none.output, "a is faulty since") && has(none.output, "there is no port ./port"));
  const SerialCable cable;
  CHECK_EQ(must_run(lease), "b\n");
  CHECK_EQ(must_run(manx_board({"check", "b"})), "b can be reached\n");
  // Whoever names it may be there to repair it.
  CHECK(has(must_run(manx_board({"lease", "a", "--", "true"})), "warning: a is faulty since"));
  must_run(manx_board({"online", "a"}));
  const std::string list = must_run(manx_board({"list"}));
  CHECK(has(list, "./gone faulty since") && has(list, "./port free"));
}

TEST(farm_boards, get_no_work_while_they_are_offline, "@quick") {
  const Scratch scratch;
  const Words farm = write_farm(farm_build("host", "pc", farm_image("steady", "pc")) + two_hosts());
  CHECK_EQ(run(manx_board({"offline", "pc-a"})).status, 2);
  must_run(manx_board({"offline", "pc-a", "on", "loan"}));
  const std::string list = must_run(manx_board({"list"}));
  CHECK(has(list, "offline since 2") && has(list, ": on loan"));
  CHECK_EQ(run(manx_board({"lease", "pc-a", "--wait", "--", "true"})).status, 3);
  must_run(farm);
  CHECK_EQ(ask_history("SELECT state, tests FROM boards"), "offline 0; ready 6");
  must_run(manx_board({"offline", "pc-b", "smoke"}));
  const Outcome none = run(farm);
  CHECK(none.status == 3 && has(none.output, "pc-b: offline since"));
  must_run(manx_board({"online", "pc-a"}));
  must_run(farm);
}

TEST(farm_boards, are_taken_from_a_person_who_is_stopped_and_told, "@quick") {
  const Scratch scratch;
  write_farm(farm_board("a", "pc", "power_on = 'touch on'\npower_off = 'rm -f on'"));
  Command holder(manx_board({"lease", "a", "--", "sh", "-c", "sleep 600 & touch held; wait"}));
  wait_until([] { return fs::exists("held"); });
  CHECK(has(must_run(manx_board({"revoke", "a", "the rack moves"})), "a was taken from"));
  CHECK(holder.processes("sleep").empty() && !fs::exists("on"));
  const Outcome stopped = holder.wait();
  CHECK_EQ(stopped.status, 3);
  CHECK(has(stopped.output, "the lease of a was revoked by") && has(stopped.output, ": the rack moves"));
  CHECK_EQ(must_run(manx_board({"revoke", "a"})), "no one has a\n");
}

TEST(farm_boards, never_have_two_holders_if_the_lease_file_is_deleted, "@quick") {
  const Scratch scratch;
  write_farm(two_hosts());
  Command holder(manx_board({"lease", "pc-a"}));
  await_lease();
  holder.signal(SIGSTOP);
  REQUIRE(fs::remove("manx-board-pc-a.lease"));
  CHECK_EQ(run(manx_board({"lease", "pc-a", "--", "true"})).status, 3);
  holder.signal(SIGCONT);
  CHECK(has(holder.wait().output, "manx-board-pc-a.lease was deleted"));
  must_run(manx_board({"lease", "pc-a", "--", "true"}));
}

TEST(farm_boards, are_taken_from_a_job_whose_tests_then_run_again) {
  const Scratch scratch;
  write_file("wait", "");
  Command farm(write_farm(farm_build("host", "pc", farm_image("moody", "pc")) + farm_board("pc-a", "pc")));
  wait_until([] { return fs::exists("waiting"); });
  CHECK(has(must_run(manx_board({"revoke", "pc-a", "urgent"})), "with manx farm run"));
  fs::remove("wait");
  const Outcome outcome = farm.wait();
  CHECK(outcome.status == 0 && has(outcome.output, ": urgent"));
  CHECK_EQ(ask_history("SELECT verdict, count(*) FROM results GROUP BY 1"), "pass 4");
}

TEST(farm_boards, are_kept_from_a_person_while_a_job_has_them) {
  const Scratch scratch;
  write_file("wait", "");
  Command farm(write_farm(farm_build("host", "pc", farm_image("moody", "pc")) +
                          farm_board("pc-a", "pc", "power_on = 'true'")));
  wait_until([] { return fs::exists("waiting"); });
  CHECK(has(run(manx_board({"power", "pc-a", "on"})).output, "with manx farm run"));
  Command person(manx_board({"power", "pc-a", "on", "--wait"}));
  fs::remove("wait");
  CHECK(person.wait().output.ends_with("pc-a is on\n"));
  CHECK_EQ(farm.wait().status, 0);
}

TEST(farm_boards, are_switched_by_hand_also_within_a_lease, "@quick") {
  const Scratch scratch;
  write_farm(farm_board("a", "x",
                        "port = 'p'\npower_on = 'echo on $MANX_FARM_BOARD >> power'\npower_off = ['sh', "
                        "'-c', 'echo off >> power']"));
  for (const char* state : {"on", "off", "cycle"}) must_run(manx_board({"power", "a", state}));
  CHECK_EQ(squeeze(file_text("power")), "on a off off on a");
  fs::remove("power");
  fs::create_directory("elsewhere");
  must_run(manx_board({"lease", "a", "--", "env", "-C", "elsewhere"}) + manx_board({"reset", "a"}));
  CHECK_EQ(squeeze(file_text("power")), "off on a off on a off");
  CHECK(has(run(manx_board({"reset", "b"})).output, "no board or platform 'b'"));
}

TEST(farm_boards, have_a_console_that_shows_only_text) {
  const Scratch scratch;
  SerialCable cable;
  write_farm(farm_board("a", "x", "port = './port'"));
  Keyboard keyboard(manx_board({"console", "a", "--log", "console.txt"}));
  keyboard.answer("Ctrl-] leaves it", "");
  wait_until([&] {
    std::ignore = write(cable.board_end(), "\x1b[2Jlogin:\r\n", 12);
    return manx::contains(file_text("console.txt"), "Z | \\x1b[2Jlogin:\n");
  });
  keyboard.answer("\\x1b[2Jlogin:", "root\x03");
  std::string typed;
  while (!manx::contains(typed, "root\x03")) REQUIRE(manx::read_available(cable.board_end(), typed));
  CHECK_EQ(run(manx_board({"console", "a"})).status, 3);
  keyboard.answer("", "\x1d");
  const Outcome outcome = keyboard.finish();
  CHECK_EQ(outcome.status, 0);
  CHECK_FALSE(manx::contains(outcome.output, "\x1b"));
}
