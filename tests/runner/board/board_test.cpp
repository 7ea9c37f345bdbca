#include "board/board.hpp"

#include "control/board_command.hpp"
#include "tests/support/command.hpp"
#include "tests/support/errors.hpp"

using namespace manx;
using namespace tests;

TEST(board, reads_a_qemu_board) {
  const Board board = parse_board("launcher = 'qemu'\n[qemu]\narguments = ['-M', 'x']", "b.toml");
  CHECK_EQ(board.launcher, Board::Launcher::qemu);
  CHECK_EQ(board.qemu_arguments, Words{"-M", "x"});
}

TEST(board, reads_an_openocd_board) {
  const Board board = parse_board(
      "launcher = 'openocd'\n[openocd]\narguments = ['-f', 'x']\nprobe = '07'\nmemory = 'ram'\n"
      "[serial]\nport = '/dev/x'\nbaud = 9600\ndtr = false",
      "b.toml");
  CHECK_EQ(board.launcher, Board::Launcher::openocd);
  CHECK_EQ(board.openocd.probe, "07");
  CHECK(board.openocd.loads_ram);
  CHECK_EQ(board.serial.baud, 9600);
  CHECK_FALSE(board.serial.dtr);
  CHECK(board.serial.rts);
}

TEST(board, fills_each_placeholder_once) {
  Board board;
  board.openocd.probe = "{baud}";
  CHECK_EQ(fill_placeholders("{probe}@{baud} {image} {other}", "/a b.elf", board),
           "{baud}@115200 /a b.elf {other}");
}

TEST_WITH(board, refuses, (const char*, text), (const char*, message)) {
  CHECK(has(error_of([&] { parse_board(text, "b.toml"); }), message));
}
CASE(board, refuses, "\nlauncher = qemu", "b.toml:2: error:");
CASE(board, refuses, "launcher = 'qemo'", "b.toml:1: error: there is no launcher 'qemo'");
CASE(board, refuses, "launcher = 'qemu'\n[qemu]\nargumnts = []",
     "b.toml:3: error: 'argumnts' is not a setting here next: did you mean 'arguments'?");
CASE(board, refuses, "launcher = 'qemu'\n[qemu]\narguments = '-M x'",
     "b.toml:3: error: 'arguments' has the wrong type");
CASE(board, refuses, "", "b.toml: error: the board names no launcher");
CASE(board, refuses, "launcher = 'openocd'", "b.toml:1: error: OpenOCD is not told which probe and chip");
CASE(board, refuses, "launcher = 'qemu'\nflash = ['x']",
     "b.toml:2: error: only the serial launcher runs a flash");
CASE(board, refuses, "launcher = 'serial'\nreset = 'st-flash reset'",
     "b.toml:2: error: 'reset' has the wrong type");
CASE(board, refuses, "launcher = 'serial'\n[serial]\nbaud = 0", "b.toml:3: error: 'baud' cannot be 0");
CASE(board, refuses, "launcher = 'serial'\n[serial]\ndtr = 1", "b.toml:3: error: 'dtr' has the wrong type");
