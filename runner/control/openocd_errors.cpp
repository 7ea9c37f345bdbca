// openocd_errors.cpp: tells from OpenOCD's log which of the usual mishaps this is.
#include <fmt/format.h>

#include <algorithm>
#include "control/openocd.hpp"
#include "support/text.hpp"

namespace manx {
namespace {

// The last few lines that are not the banner, progress or the echo of a reply.
std::string telling_lines(std::string_view messages) {
  constexpr size_t max_lines = 8;
  std::vector<std::string_view> lines = split(messages, "\r\n");
  std::erase_if(lines, [](std::string_view line) {
    return line.starts_with("Info ") || line.starts_with("Open On-Chip") || line.starts_with("Licensed") ||
           line.starts_with("For bug reports") || contains(line, "openocd.org") ||
           contains(line, "manx-reply");
  });
  lines.erase(std::unique(lines.begin(), lines.end()), lines.end());
  if (lines.size() > max_lines) lines.erase(lines.begin(), lines.end() - max_lines);
  std::string text;
  for (const std::string_view line : lines) text += fmt::format("\n    | {}", line);
  return text;
}

}  // namespace

RigError explain_openocd_failure(std::string_view purpose, std::string_view messages, const Board& board) {
  const std::string log = lower_case(messages);
  const auto says = [&](std::initializer_list<std::string_view> parts) {
    return std::ranges::any_of(parts, [&](std::string_view part) { return contains(log, part); });
  };
  const auto error = [&](const std::string& cause, std::string_view next) {
    return RigError(cause + telling_lines(messages), next);
  };
  // The first two also end in "open failed".
  if (says(
          {"libusb_error_access", "permission denied", "access denied", "unable to open cmsis-dap device"})) {
    return error("you have no permission to use the debug probe",
                 "install OpenOCD's udev rules, join their group (on Debian: sudo adduser $USER plugdev), "
                 "and replug the probe");
  }
  if (says({"libusb_error_busy", "resource busy", "claim interface failed", "not claim", "to claim"}))
    return error("the debug probe is busy", "stop the other OpenOCD, debugger or run that is using it");
  if (says({"unable to find a matching", "open failed", "no device found", "unable to open ftdi",
            "no j-link device", "no device matches", "failed to connect"})) {
    const std::string& serial = board.openocd.probe;
    return error(
        serial.empty() ? "no debug probe was found"
                       : fmt::format("no debug probe with serial number {} was found", serial),
        "plug the probe in, and check that it is the kind that the board's [openocd] arguments name");
  }
  if (says({"can't find", "invalid command name", "unable to select a session transport",
            "adapter has to be specified"}))
    return error("OpenOCD did not accept the board's configuration",
                 "correct the [openocd] arguments in its board.toml");
  return error(fmt::format("OpenOCD could not {}", purpose),
               "check the board's power, and the cables of the probe");
}

}  // namespace manx
