#include "cli/launch_options.hpp"

namespace manx {

Board LaunchOptions::board_for(const Image& image) const { return find_board(image, board); }

std::vector<std::string> LaunchOptions::words() const {
  if (board.empty()) return {};
  return {"--board", board};
}

void add_launch_options(Command& command, LaunchOptions& launch) {
  command.options.push_back(
      text_option("--board", "NAME|FILE", "Launch as this board, and not as the image says", launch.board));
}

}  // namespace manx
