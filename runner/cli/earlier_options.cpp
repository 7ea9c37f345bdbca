#include "cli/earlier_options.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <filesystem>
#include <map>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "support/text.hpp"
#include "system/notices.hpp"
#include "system/processes.hpp"
#include "system/text_file.hpp"

namespace manx {
namespace {

constexpr std::string_view recorded_flags = " --stack --no-skips --isolate --shuffle ";
// A file beside an image must not choose which programs are started, or which port is opened.
constexpr std::string_view restored_options =
    " --limits --timeout --golden --repeat --stack --no-skips --isolate --shuffle ";

bool is_on_command_line(const std::string& name) {
  return std::ranges::any_of(program_words(),
                             [&](const std::string& word) { return word.substr(0, word.find('=')) == name; });
}

// By now the options have gone into many places, the commands for stories among them.
[[noreturn]] void start_again(std::vector<std::string> words, const std::vector<std::string>& added) {
  words.insert(std::ranges::find(words, "--"), added.begin(), added.end());
  words.insert(words.begin(), program_name());
  exec_program(std::filesystem::read_symlink("/proc/self/exe"), words);
  throw RigError("cannot start again: " + system_reason(),
                 fmt::format("give {} yourself", fmt::join(added, " ")));
}

}  // namespace

RecordedOptions options_to_record(const RunOptions& options) {
  const RunSettings& settings = options.settings;
  const auto absolute = [](const std::string& path) {
    std::error_code gone;
    return path.empty() ? path : std::filesystem::absolute(path, gone).lexically_normal().string();
  };
  // These two can also make a test pass, so they are recorded even if they were not given.
  RecordedOptions recorded{{"--timeout", fmt::format("{}s", to_seconds(settings.timeout))},
                           {"--golden", absolute(settings.host_checks.golden->folder)}};
  const auto add = [&](bool is_set, const char* name, const std::string& value = "") {
    if (is_set) recorded.emplace(name, value);
  };
  const std::string& limits = settings.host_checks.limits.file;
  const std::string& board = options.launch.board;
  add(!limits.empty(), "--limits", absolute(lasting_path(limits)));
  add(settings.repetition.repeat > 1, "--repeat", std::to_string(settings.repetition.repeat));
  add(settings.hooks.contains("stack"), "--stack");
  add(settings.repetition.no_skips, "--no-skips");
  add(settings.isolate, "--isolate");
  add(options.shuffle, "--shuffle");
  add(!board.empty(), "--board", is_shipped_board(board) ? board : absolute(board));
  add(!options.launch.port.empty(), "--port", options.launch.port);
  return recorded;
}

void restore_earlier_options(std::span<const LastFailures> earlier,
                             std::span<const RecordedOptions> present) {
  std::map<std::string, std::set<std::string>> values;
  std::set<std::string> lacking;
  for (size_t image = 0; image < earlier.size(); ++image) {
    for (const auto& option : earlier[image].options) {
      values[option.first].insert(option.second);
      if (!present[image].contains(option) && !is_on_command_line(option.first)) lacking.insert(option.first);
    }
  }
  std::vector<std::string> added;
  for (const std::string& name : lacking) {
    const std::string& value = *values[name].rbegin();
    const bool is_flag = contains(recorded_flags, ' ' + name + ' ');
    if (values[name].size() > 1 || !contains(restored_options, ' ' + name + ' ') ||
        is_flag != value.empty()) {
      throw InputError(
          {},
          fmt::format("--failed cannot restore the {} under which tests failed: '{}'", printable(name),
                      printable(fmt::format("{}", fmt::join(values[name], "', '")))),
          fmt::format("give {} yourself, or run once without --failed", printable(name)));
    }
    added.push_back(is_flag ? name : name + '=' + value);
  }
  if (added.empty()) return;
  notify(fmt::format("--failed: as before, with {}\n", fmt::join(added, " ")));
  start_again(program_words(), added);
}

void confirm_in_order(const RunOptions& options) {
  notify("--failed: what failed passes by itself; now it runs after the tests that ran before it\n");
  std::vector<std::string> words = program_words();
  // A pipe cannot be read twice.
  for (const std::string& input : options.inputs()) {
    const std::string lasting = lasting_path(input);
    for (std::string& word : words) {
      if (word == input || word.ends_with('=' + input))
        word.replace(word.size() - input.size(), npos, lasting);
    }
  }
  start_again(std::move(words), {"--failed-in-order"});
}

}  // namespace manx
