#include <manx/test.h>

#include "board/board.hpp"
#include "tests/support/command.hpp"
#include "tests/support/errors.hpp"

TEST_WITH(emulator_section, refuses, (const char*, keys), (const char*, message)) {
  const std::string text = std::string("launcher = 'emulator'\n[emulator]\n") + keys;
  CHECK(tests::has(tests::error_of([&] { manx::parse_board(text, "b.toml"); }), message));
}
CASE(emulator_section, refuses, "", "b.toml:1: error: no command starts the emulator");
CASE(emulator_section, refuses, "command = ['x']", "b.toml:3: error: the command must name either");
CASE(emulator_section, refuses, "command = ['{pty}', '{tcp_port}']",
     "b.toml:3: error: the command must name");
CASE(emulator_section, refuses, "command = ['{pty}']\nreset = ['r']", "b.toml:4: error: nothing tells when");
CASE(emulator_section, refuses, "[serial]\nport = 'tcp://x'", "b.toml:4: error: the port 'tcp://x'");
