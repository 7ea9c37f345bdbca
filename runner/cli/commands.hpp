// commands.hpp: the commands that the manx program carries out itself. Each is in cli/NAME_command.cpp.
#pragma once
#include "cli/command.hpp"

namespace manx {

Command collect_command();
Command completion_command();
Command debug_command();
Command doctor_command();
Command history_command();
Command init_command();
Command link_command();
Command stamp_command();
Command list_command();
Command man_command();
Command report_command();
Command run_command();
Command test_command();

}  // namespace manx
