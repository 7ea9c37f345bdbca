#include "launch/board.hpp"

#include "tests/support/command.hpp"
#include "tests/support/errors.hpp"

using namespace manx;
using namespace tests;

TEST(board, reads_a_qemu_board) {
  const Board board = parse_board("launcher = 'qemu'\n[qemu]\narguments = ['-M', 'x']", "b.toml");
  CHECK_EQ(board.launcher, Board::Launcher::qemu);
  CHECK_EQ(board.qemu_arguments, Words{"-M", "x"});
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
