// image_link.hpp: the whole of `manx link`: fakes, an SDK's handlers, and the fit into the chip.
#pragma once
#include <optional>
#include <string>

#include "linker/link_line.hpp"

namespace manx::linking {

struct LinkOptions {
  std::string compile_commands;
  std::string objcopy;
  bool splits = false;
  bool is_attached = false;
};

// Empty, with nothing run, if the command needs no change. Throws InputError.
std::optional<CapturedRun> link_image(Words command, const LinkOptions& options);

}  // namespace manx::linking
