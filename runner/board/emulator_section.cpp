#include "board/emulator_section.hpp"

#include <algorithm>

#include "support/text.hpp"

namespace manx {

EmulatorSettings read_emulator(TomlSection& top, bool is_launcher) {
  TomlSection section = top.section("emulator");
  EmulatorSettings emulator;
  section.read("command", emulator.command);
  section.read("reset", emulator.reset);
  section.read("resume", emulator.resume);
  section.read("prompt", emulator.prompt);
  section.read("timeout", emulator.timeout);
  section.refuse_other_keys();
  if (!is_launcher) return emulator;

  if (emulator.command.empty()) {
    throw InputError(top.place_of("launcher"), "no command starts the emulator",
                     R"(under [emulator], add command = ["PROGRAM", "ARGUMENT", ...])");
  }
  const auto names = [&](std::string_view placeholder) {
    return std::ranges::any_of(emulator.command,
                               [&](const std::string& word) { return contains(word, placeholder); });
  };
  emulator.offers_tcp = names("{tcp_port}");
  if (emulator.offers_tcp == names("{pty}")) {
    throw InputError(section.place_of("command"), "the command must name either {tcp_port} or {pty}",
                     "tell the emulator to offer the UART there, as in tcp:127.0.0.1:{tcp_port},server=on");
  }
  for (const std::string_view key : {"reset", "resume"}) {
    if (section.has(key) && emulator.prompt.empty()) {
      throw InputError(section.place_of(key), "nothing tells when the emulator has obeyed a line",
                       R"x(add the text that its console then prints, as in prompt = "(qemu) ")x");
    }
  }
  return emulator;
}

}  // namespace manx
