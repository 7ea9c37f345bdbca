#include "control/board_command.hpp"

#include <fmt/format.h>

#include <filesystem>

#include <algorithm>
#include "support/text.hpp"
#include "system/port_names.hpp"

namespace manx {

std::string fill_placeholders(std::string_view word, const std::string& image, const Board& board,
                              Placeholders values) {
  const std::vector<std::string> ports = matching_ports(board.serial.port);
  const Placeholders usual{{"{image}", image.empty() ? image : std::filesystem::absolute(image).string()},
                           {"{port}", ports.size() == 1 ? ports.front() : board.serial.port},
                           {"{baud}", std::to_string(board.serial.baud)},
                           {"{probe}", board.openocd.probe},
                           {"{board}", board.folder}};
  values.insert(values.end(), usual.begin(), usual.end());
  std::string filled;
  while (!word.empty()) {
    const auto found =
        std::ranges::find_if(values, [&](const auto& value) { return word.starts_with(value.first); });
    const bool is_plain = found == values.end();
    filled += is_plain ? word.substr(0, 1) : found->second;
    word.remove_prefix(is_plain ? 1 : found->first.size());
  }
  return filled;
}

bool BoardCommand::names_port() const {
  return std::ranges::any_of(words_, [](const std::string& word) { return contains(word, "{port}"); });
}

void BoardCommand::run(const std::string& image, const Board& board) {
  std::vector<std::string> words;
  for (const std::string& word : words_) words.push_back(fill_placeholders(word, image, board));
  const HelperProgram& program = program_.emplace(words, HelperOptions{.progress = name_});
  if (!program.has_started()) {
    throw RigError(
        fmt::format("cannot start {}, the board's {} command: {}", words[0], name_, program.trouble()),
        "install it, or correct the board.toml");
  }
  if (!program.has_succeeded()) {
    throw RigError(program.complaint(fmt::format("the board's {} command, {},", name_, words[0])),
                   "check that the board is plugged in, and try that command by hand");
  }
}

}  // namespace manx
