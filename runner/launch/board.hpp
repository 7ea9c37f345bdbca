// board.hpp: how to launch an image, from a board's board.toml.
#pragma once
#include <string>
#include <vector>

#include "image/image.hpp"

namespace manx {

struct Board {
  enum class Launcher : uint8_t { process, qemu };

  std::string name;
  Launcher launcher = Launcher::process;
  std::string qemu_program = "qemu-system-arm";
  std::vector<std::string> qemu_arguments;
};

// `choice` is a shipped board's name, a board.toml or its folder. If it is empty, the image says.
// Throws InputError.
Board find_board(const Image& image, const std::string& choice);

// `file` is for messages. Throws InputError.
Board parse_board(std::string_view text, const std::string& file);

}  // namespace manx
