// emulator_section.hpp: the keys under [emulator] in a board.toml. docs/emulators.md describes them.
#pragma once
#include "board/board.hpp"
#include "support/toml_section.hpp"

namespace manx {

// `top` is the whole file. Throws InputError.
EmulatorSettings read_emulator(TomlSection& top, bool is_launcher);

}  // namespace manx
