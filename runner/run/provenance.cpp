#include "run/provenance.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <chrono>
#include <filesystem>
#include <vector>

#include "processor/processor.hpp"
#include "support/text.hpp"
#include "system/helper_program.hpp"

namespace manx {
namespace {

// Each compiler signs the objects that it makes, those of the C library too.
std::string compilers_of(const ElfFile& elf) {
  const std::span<char> section = elf.section(".comment");
  std::vector<std::string_view> names;
  for (const std::string_view name : split({section.data(), section.size()}, {"\0", 1})) {
    if (!name.starts_with("Linker:") && std::ranges::count(names, name) == 0) names.push_back(name);
  }
  return printable(fmt::format("{}", fmt::join(names, "; ")));
}

std::string version_of_tool(const std::string& program, std::string_view usual_name) {
  // A script of another name may not know the option, and start the board instead.
  if (std::filesystem::path(program).filename() != usual_name) return "";
  const HelperProgram asked({program, "--version"}, {.limit = std::chrono::seconds(5)});
  return asked.has_succeeded() ? std::string(trim(asked.said().substr(0, asked.said().find('\n')))) : "";
}

}  // namespace

std::string ProvenanceFinder::describe_tool(const std::string& program, std::string_view usual_name,
                                            const std::vector<std::string>& arguments) {
  const auto [version, is_new] = versions_.try_emplace(program);
  if (is_new && is_thorough_) version->second = version_of_tool(program, usual_name);
  const std::string command = fmt::format("{} {}", program, fmt::join(arguments, " "));
  return printable(
      fmt::format("{}{}{}", version->second, version->second.empty() ? "" : ": ", trim(command)));
}

Provenance ProvenanceFinder::find(const Image& image, const Board& board) {
  Provenance provenance{image.elf().sha256(), compilers_of(image.elf())};
  switch (board.launcher) {
    case Board::Launcher::process:
      break;
    case Board::Launcher::qemu:
      provenance.emulator =
          describe_tool(board.qemu_program.empty() ? std::string(image.processor().qemu) : board.qemu_program,
                        image.processor().qemu, board.qemu_arguments);
      break;
    case Board::Launcher::emulator:
      // The rest of its command is the user's own, and may hold a licence key.
      if (!board.emulator.command.empty()) provenance.emulator = printable(board.emulator.command[0]);
      break;
    case Board::Launcher::openocd:
      provenance.probe =
          describe_tool(board.openocd.program, OpenOcdSettings().program, board.openocd.arguments);
      if (!board.openocd.probe.empty())
        provenance.probe += ", serial number " + printable(board.openocd.probe);
      break;
    case Board::Launcher::serial:
      if (!board.flash_command.empty()) provenance.probe = printable(board.flash_command[0]);
      break;
  }
  return provenance;
}

}  // namespace manx
