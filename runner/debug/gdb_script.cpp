#include "debug/gdb_script.hpp"

#include <fmt/format.h>

#include <utility>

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

// Each access to a faked register raises SIGSEGV. One that is the test's own fault goes on to manx_core_halt,
// whose argument is a Halt: the cause, the signal, and in its fifth word the stack pointer.
constexpr std::string_view pass_accesses = "handle SIGSEGV nostop noprint pass\n";
constexpr std::string_view stop_at_bad_access =
    R"(break *manx_core_halt if ((long*) $rdi)[0] == 1 && (((long*) $rdi)[1] & 255) == 11
commands
  silent
  echo \nProgram received signal SIGSEGV, Segmentation fault.\n
  set $manx_sp = ((unsigned long*) $rdi)[4]
  while (unsigned long) $sp - $manx_sp > 8
    up-silently
  end
  frame
end
)";

// gdb loses a step at a faked access, as src/arch/pc/registers/traps.cpp explains. This goes on with it,
// unless a line begins there. The hooks note which command is under way.
std::string resume_steps() {
  std::string script = R"(define manx-lines-around
  info line *($pc - 1)
  info line *$pc
end
break *manx_stepped_over_access if $manx_step != 0
commands
  silent
  set $pc = *(unsigned long*) &manx_step_goes_on_at
  pipe manx-lines-around | grep -o '^Line [0-9]*' | uniq -d | grep . >/dev/null
  if $_shell_exitcode != 0 || $manx_step == 3
    frame
  else
    if $manx_step == 1
      next
    else
      step
    end
  end
end
set $manx_step = 0
)";
  constexpr std::pair<std::string_view, int> commands[] = {{"continue", 0}, {"finish", 0}, {"advance", 0},
                                                           {"next", 1},     {"until", 1},  {"step", 2},
                                                           {"nexti", 3},    {"stepi", 3}};
  for (const auto& [command, number] : commands)
    script += fmt::format("define hook-{}\nset $manx_step = {}\nend\n", command, number);
  return script;
}

bool has_register_fakes(const Image& image) {
  return image.hooks().contains("registers") && image.elf().address_of("manx_stepped_over_access");
}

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
  std::string stop_at_fault =
      processor.fault_function.empty() ? "" : fmt::format("break *{}\n", processor.fault_function);
  if (has_register_fakes(image))
    stop_at_fault += fmt::format("{}{}{}", pass_accesses, stop_at_bad_access, resume_steps());
  return fmt::format("{}{}{}{}{}", start, stop_at_failed_check, stop_at_fault, to_test, refuse_run);
}

std::string approach_script(const GdbRoute& route, const Image& image) {
  return fmt::format("{}{}set sysroot /\n{}\n{}{}\ndisconnect\n", gdb_settings,
                     has_register_fakes(image) ? pass_accesses : "", route.connect,
                     breakpoint_at(route.test, false), route.go);
}

}  // namespace manx
