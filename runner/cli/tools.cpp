#include "cli/tools.hpp"

#include <fmt/format.h>

#include <filesystem>

#include "cli/tool_reports.hpp"
#include "support/error.hpp"
#include "support/text.hpp"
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
  // If a library is missing, the tool ends before it can replace an older report.
  if (asks_for_report(program_words())) {
    if (const CapturedRun run = run_captured({path, "--version"}); run.status != 0)
      throw RigError(fmt::format("cannot start {}: {}", path, trim(run.output)), "install Manx again");
  }
  std::vector<std::string> all;
  while (*words != nullptr) all.emplace_back(*words++);
  exec_program(path, all);
  throw RigError(fmt::format("cannot start {}: {}", path, system_reason()), "install Manx again");
}

}  // namespace manx
