// launch_options.hpp: the options that say where and how an image is launched.
#pragma once
#include "board/board.hpp"
#include "cli/command.hpp"

namespace manx {

struct LaunchOptions {
  std::string board;
  std::string own_boards;  // with commas
  std::string port;
  std::string uart;
  std::string probe;
  unsigned baud = 0;
  bool no_flash = false;

  // Throws InputError.
  [[nodiscard]] Board board_for(const Image& image) const;

  // The same options, as words of a command line.
  [[nodiscard]] std::vector<std::string> words() const;
};

// Whether the link that the image was built with can reach the runner. Throws InputError.
void check_link(const Image& image, const Board& board);

void add_launch_options(Command& command, LaunchOptions& launch);

}  // namespace manx
