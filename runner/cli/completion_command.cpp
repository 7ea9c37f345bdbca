// completion_command.cpp: `manx completion` prints a shell's hook, and answers that hook's questions.
//
// A hook holds no names, so it cannot fall behind the program. With no answer, the shell offers files.
#include <fmt/format.h>

#include <set>

#include "cli/commands.hpp"
#include "cli/tools.hpp"
#include "image/image.hpp"
#include "shipped_boards.hpp"
#include "support/text.hpp"

namespace manx {
namespace {

using Words = std::vector<std::string_view>;
using Names = std::set<std::string>;

struct Hook {
  std::string_view shell;
  std::string_view text;
};

constexpr Hook hooks[] = {{"bash", R"hook(_manx() {
  mapfile -t COMPREPLY < <("${1/#\~/$HOME}" completion --line "${COMP_LINE:0:COMP_POINT}" 2>/dev/null)
}
complete -o default -F _manx manx
)hook"},
                          {"fish", R"hook(function __manx_offers
  set -g __manx_offered (manx completion --line (commandline -cp | string join ' ') 2>/dev/null)
  set -q __manx_offered[1]
end
complete -c manx -n __manx_offers -f -a '$__manx_offered'
)hook"},
                          {"zsh", R"hook(#compdef manx
_manx() {
  local -a offers=(${(f)"$(${~words[1]} completion --line "${words[1,CURRENT-1]} $PREFIX" 2>/dev/null)"})
  if (($#offers)); then compadd -a offers; else _files; fi
}
if [[ $funcstack[1] == _manx ]]; then _manx; else compdef _manx manx; fi
)hook"}};

Names tests_in_images(const Words& words) {
  Names names;
  for (const std::string_view word : words) {
    try {
      const Image image{std::string(word)};
      for (const Test& test : image.tests()) {
        if (test.kind != TestKind::step) names.emplace(test.base_name);
      }
    } catch (const InputError&) {
      // Most words are not images.
    }
  }
  return names;
}

Names values_for(const Option& option, const Words& earlier) {
  const std::string_view kind = option.is_positional() ? option.names : option.value;
  if (kind == "PATTERN" || kind == "TEST") return tests_in_images(earlier);
  Names names;
  if (option.names == "--board" || option.names == "--on") {
    for (const ShippedBoard& board : shipped_boards) names.emplace(board.name);
  } else if (kind == "[SHELL]") {
    for (const Hook& hook : hooks) names.emplace(hook.shell);
  }
  return names;
}

Names offers_within(const Command& command, const Words& earlier, std::string_view begun) {
  Names names;
  for (const Option& option : command.options) {
    if (option.help.empty()) continue;
    const Words spellings = split(option.names, ",");
    if (!option.value.empty() && std::ranges::count(spellings, earlier.back()) != 0)
      return values_for(option, earlier);
    if (option.is_positional()) {
      names.merge(values_for(option, earlier));
    } else if (begun.starts_with('-')) {
      for (const std::string_view spelling : spellings) names.emplace(spelling);
    }
  }
  if (begun.starts_with('-')) names.emplace("--help");
  return names;
}

// `earlier[depth]` is to be one of `commands`.
Names offers_among(const std::vector<Command>& commands, const Words& earlier, size_t depth,
                   std::string_view begun) {
  Names names;
  for (const Command& command : commands) {
    if (earlier.size() <= depth) {
      if (!command.summary.empty()) names.insert({command.name, "--help"});
    } else if (earlier[depth] == command.name) {
      return command.subcommands.empty() ? offers_within(command, earlier, begun)
                                         : offers_among(command.subcommands, earlier, depth + 1, begun);
    }
  }
  if (earlier.size() <= 1) names.emplace("--version");
  return names;
}

// `line` ends at the cursor.
std::string complete(std::string_view line) {
  Words earlier = split(line, " \t'\"");
  std::string_view begun;
  if (earlier.size() > 1 && line.ends_with(earlier.back())) {
    begun = earlier.back();
    earlier.pop_back();
  }
  const std::vector<Command> commands = program_commands();
  for (const Command& command : commands) {
    if (earlier.size() > 1 && earlier[1] == command.name && !command.program.empty())
      return ask_tool(command, {"completion", "--line", std::string(line)});
  }
  const Names names = offers_among(commands, earlier, 1, begun);
  // bash puts an offer on the command line as it is, and a test's name comes from a file.
  const auto is_plain = [](unsigned char c) {
    return std::isalnum(c) != 0 || c == '_' || c == '.' || c == '-';
  };
  std::string lines;
  for (const std::string& name : names) {
    if (name.starts_with(begun) && std::ranges::all_of(name, is_plain)) lines += name + '\n';
  }
  return lines;
}

std::string_view hook_for(std::string_view shell) {
  const auto* hook = std::ranges::find(hooks, shell, &Hook::shell);
  if (hook != std::end(hooks)) return hook->text;
  throw InputError(
      {},
      shell.empty() ? "no shell was given" : fmt::format("there is no completion for '{}'", abridge(shell)),
      "give bash, fish or zsh");
}

}  // namespace

Command completion_command() {
  struct Request {
    std::string shell;
    std::string line;
  };
  const auto request = std::make_shared<Request>();
  return {"completion",
          "Print a shell's script to complete commands, options and tests",
          "source <(manx completion bash)",
          {text_option("[SHELL]", "", "bash, fish or zsh", request->shell),
           text_option("--line", "TEXT", "", request->line)},
          [request] {
            return request->line.empty() ? print_output(hook_for(request->shell))
                                         : print_output(complete(request->line));
          }};
}

}  // namespace manx
