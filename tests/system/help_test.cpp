// What all commands have in common, as docs/commands.md states it.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <map>
#include <set>

#include "tests/support/builds.hpp"
#include "tests/support/report.hpp"

using namespace tests;

namespace {

struct Help {
  Words path;
  std::string summary;
  std::string example;
  std::map<std::string, std::string> commands;  // and their summaries
  std::map<std::string, std::string> options;   // by long name, and the names of their values
  size_t widest = 0;

  [[nodiscard]] std::string name() const { return fmt::to_string(fmt::join(Words{"manx"} + path, " ")); }
};

Help read_help(const Words& path) {
  const std::string text = must_run(Words{runner_program()} + path + Words{"--help"});
  const size_t example = text.find("Example:\n  ");
  REQUIRE(example != std::string::npos);
  Help help{path, text.substr(0, text.find('\n')), std::string(manx::trim(text.substr(example + 8)))};
  for (const std::string_view line : manx::split(std::string_view(text).substr(0, example), "\n")) {
    help.widest = std::max(help.widest, line.size());
    if (!line.starts_with("  ")) continue;
    const size_t gap = std::min(line.find("  ", 2), line.size());
    const std::vector<std::string_view> words = manx::split(line.substr(0, gap), " ");
    if (line[2] == '-')
      help.options.emplace(manx::split(words[0], ",").back(), words.size() > 1 ? words[1] : "");
    if (std::islower(line[2]) != 0) help.commands.emplace(words[0], manx::trim(line.substr(gap)));
  }
  return help;
}

const std::vector<Help>& all_help() {
  static const std::vector<Help> all = [] {
    std::vector<Help> found{read_help({})};
    for (size_t index = 0; index < found.size(); ++index) {
      const Help parent = found[index];
      for (const auto& [name, summary] : parent.commands) {
        found.push_back(read_help(parent.path + Words{name}));
        CHECK_EQ(found.back().summary, summary);
      }
    }
    return found;
  }();
  REQUIRE_GE(all.size(), 35);
  return all;
}

}  // namespace

TEST(help, gives_each_name_one_meaning, "@quick") {
  const std::set<std::string> two_meanings{"--out", "--port"};
  std::map<std::string, std::string> values;
  for (const Help& help : all_help()) {
    if (help.widest > 110) CHECK_EQ(help.name(), "a command whose help fits in 110 columns");
    for (const auto& [option, value] : help.options) {
      const std::string& usual = values.try_emplace(option, value).first->second;
      if (!two_meanings.contains(option)) CHECK_EQ(option + ' ' + value, option + ' ' + usual);
      CHECK(option.starts_with("--") || option == "-I" || option == "-D");
      CHECK_NE(value, "FOLDER");
      CHECK_NE(option, "--output");
    }
  }
}

// In an empty folder an example may lack its files, but it must be understood.
TEST(help, ends_in_an_example_that_the_command_takes) {
  for (const Help& help : all_help()) {
    CHECK(has(help.example, help.name()));
    const Scratch scratch;
    const Outcome outcome =
        run({"env", fmt::format("PATH={}:{}", runner_program().parent_path().string(), getenv("PATH")),
             "bash", "-c", help.example});
    for (const char* refusal : {"--help'", "there is no option", "there is no command", "cannot be '"}) {
      if (manx::contains(outcome.output, refusal)) CHECK_EQ(outcome.output, help.example + " is understood");
    }
  }
}

TEST(commands, refuse_an_unknown_option_alike, "@quick") {
  for (const Help& help : all_help()) {
    const Outcome outcome = call_manx(help.path + Words{"--xyzzy-plugh"});
    CHECK_EQ(outcome.status, 2);
    CHECK_EQ(
        outcome.output,
        fmt::format("error: there is no option '--xyzzy-plugh'\n  next: see '{} --help'\n", help.name()));
  }
}

TEST_WITH(commands, lead_on_from_a_slip, (const char*, line), (const char*, advice)) {
  const Scratch scratch;
  write_file("led_tests", "");
  const std::vector<std::string_view> words = manx::split(line, " ");
  const Outcome outcome = call_manx(Words(words.begin(), words.end()));
  CHECK_EQ(outcome.status, 2);
  CHECK(has(outcome.output, advice));
}
CASE(commands, lead_on_from_a_slip, "rn x", "next: did you mean 'run'?");
CASE(commands, lead_on_from_a_slip, "run x --junti y", "next: did you mean '--junit'?");
CASE(commands, lead_on_from_a_slip, "led_tests", "next: to run its tests, use 'manx run led_tests'");
CASE(commands, lead_on_from_a_slip, "farm", "next: give one of run, serve, or see 'manx farm --help'");
CASE(commands, lead_on_from_a_slip, "run [a,b]", "[a,b]: error: cannot read");
CASE(commands, lead_on_from_a_slip, "run x --limits [a]", "[a]: error: cannot read");

TEST(help, completion_and_the_manual_page_name_all_that_it_does, "@quick") {
  const Outcome page = run({"env", "MANWIDTH=200", "LC_ALL=C", "man", "--warnings", "-l",
                            installed_prefix() / "share/man/man1/manx.1"});
  CHECK_FALSE(manx::contains(page.output, "warning:"));
  const std::string manual = squeeze(page.output);
  for (const Help& help : all_help()) {
    const std::string offered =
        call_manx({"completion", "--line", help.name() + (help.commands.empty() ? " -" : " ")}).output;
    for (const auto& [name, about] : help.commands.empty() ? help.options : help.commands) {
      CHECK(manx::contains(manual, help.commands.empty() ? name : help.name() + ' ' + name));
      CHECK(has(offered, name));
    }
    CHECK_FALSE(manx::contains(manual + offered, "--ctest-test"));
  }
}
