#include "debug/gdb_script.hpp"

#include <fmt/format.h>

namespace manx {
namespace {

// By itself gdb waits 2 s for an answer, which a slow probe or a busy computer can miss.
constexpr std::string_view gdb_settings = R"(set confirm off
set remotetimeout 60
set pagination off
set mem inaccessible-by-default off
)";

// The check is in the frame that its site, a return address, belongs to.
constexpr std::string_view stop_at_failed_check = R"(break manx_failed
commands
  silent
  echo \nA check has failed:\n
  set $manx_site = (unsigned long) site | 1
  while ((unsigned long) $pc | 1) != $manx_site
    up-silently
  end
  frame
end
)";

// The runner would not send the test a second time.
constexpr std::string_view refuse_run = R"(define run
  echo To run the test again, quit and repeat the manx debug command.\n
end
)";

// A command that runs over a call needs a breakpoint of its own, so the last one makes room for it.
std::string lend_last_breakpoint() {
  std::string script = "set $manx_lent = $bpnum\ndefine hook-continue\nenable $manx_lent\nend\n";
  for (const std::string_view command : {"next", "step", "finish", "until", "advance"})
    script += fmt::format("define hook-{}\ndisable $manx_lent\nend\n", command);
  return script;
}

std::string location_of(const Test& test) {
  const std::string function = test.framework->function_of(test);
  return !function.empty()
             ? function
             : fmt::format("-source '{}' -line {}", test.file.substr(test.file.rfind('/') + 1), test.line);
}

// The location comes from the image, and must not be able to add commands.
std::string breakpoint_at(const Test& test, bool is_lasting) {
  std::string location = location_of(test);
  std::erase_if(location, [](char c) { return c == '\n' || c == '(' || c == '\\'; });
  return fmt::format("{} {}\n", is_lasting ? "break" : "tbreak", location);
}

}  // namespace

std::string interactive_script(const GdbRoute& route, const Image& image, const Board& board) {
  const std::string start = fmt::format("{}{}\n", gdb_settings, route.connect);
  const std::string to_test = breakpoint_at(route.test, route.repeats) + route.go + '\n';
  const Processor& processor = image.processor();
  if (processor.has_two_breakpoints && board.launcher == Board::Launcher::openocd)
    return fmt::format("{}{}{}{}{}", start, to_test, stop_at_failed_check,
                       image.hostops() == "semihosting" ? lend_last_breakpoint() : "", refuse_run);
  const std::string stop_at_fault =
      processor.fault_function.empty() ? "" : fmt::format("break *{}\n", processor.fault_function);
  return fmt::format("{}{}{}{}{}", start, stop_at_failed_check, stop_at_fault, to_test, refuse_run);
}

std::string approach_script(const GdbRoute& route) {
  return fmt::format("{}set sysroot /\n{}\n{}{}\ndisconnect\n", gdb_settings, route.connect,
                     breakpoint_at(route.test, false), route.go);
}

}  // namespace manx
