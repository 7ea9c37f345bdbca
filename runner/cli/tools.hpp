// tools.hpp: the commands that other programs carry out, so that `manx run` never loads their libraries.
#pragma once
#include "cli/command.hpp"

namespace manx {

constexpr const char* how_to_get_tools = "run './dev tools' in Manx's folder, or install manx-tools.deb";

// Empty if it was not built.
std::string path_of_tool(const Command& command);

// What the tool prints when it is given `words`. Empty if it was not built.
std::string ask_tool(const Command& command, std::vector<std::string> words);

// Replaces this process with the tool's. Throws if it cannot.
[[noreturn]] void exec_tool(const Command& command, const char* const* words);

}  // namespace manx
