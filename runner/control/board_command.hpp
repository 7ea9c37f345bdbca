// board_command.hpp: runs the `flash` or `reset` command of a board.toml. No shell reads its words.
#pragma once
#include "board/board.hpp"
#include "system/helper_program.hpp"

namespace manx {

class BoardCommand {
 public:
  // `name` is its key, for messages.
  BoardCommand(std::string_view name, const std::vector<std::string>& words) : name_(name), words_(words) {}

  [[nodiscard]] bool exists() const { return !words_.empty(); }
  [[nodiscard]] bool names_port() const;

  // Waits for it to succeed. What it leaves running lives until the next call. Throws RigError.
  void run(const std::string& image, const Board& board);

 private:
  std::string_view name_;
  const std::vector<std::string>& words_;
  std::optional<HelperProgram> program_;
};

using Placeholders = std::vector<std::pair<std::string_view, std::string>>;

// Replaces {image}, {port}, {baud}, {probe}, {board} and `values`. Other braces stay, and so does a value's
// own text.
std::string fill_placeholders(std::string_view word, const std::string& image, const Board& board,
                              Placeholders values = {});

}  // namespace manx
