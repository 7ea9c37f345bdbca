#include "cli/tools.hpp"

#include <fmt/format.h>

#include <filesystem>

#include "support/error.hpp"
#include "system/helper_program.hpp"
#include "system/processes.hpp"

namespace manx {

std::string path_of_tool(const Command& command) {
  const auto path = std::filesystem::read_symlink("/proc/self/exe").replace_filename(command.program);
  return exists(path) ? path : "";
}

std::string ask_tool(const Command& command, std::vector<std::string> words) {
  words.insert(words.begin(), path_of_tool(command));
  if (words[0].empty()) return "";
  const CapturedRun run = run_captured(words);
  return run.status == 0 ? run.output : "";
}

void exec_tool(const Command& command, const char* const* words) {
  const std::string path = path_of_tool(command);
  if (path.empty()) {
    throw InputError({},
                     fmt::format("'manx {}' needs {}, which is not installed", command.name, command.program),
                     how_to_get_tools);
  }
  std::vector<std::string> all;
  while (*words != nullptr) all.emplace_back(*words++);
  exec_program(path, all);
  throw RigError(fmt::format("cannot start {}: {}", path, system_reason()), "install Manx again");
}

}  // namespace manx
