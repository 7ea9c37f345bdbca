// Compiles and runs the examples in the manual. Each page is followed from the top in an empty folder:
//
//   <!-- file: NAME -->              the next block is saved under that name
//   <!-- build: NAME [for BOARD] --> that source becomes the image build/STEM, or build/STEM.elf
//   a "console" block                each "$ " line is run. The lines under it must start lines of its
//                                    output, in order, up to any "...". It must exit with 0.
//   <!-- exit codes: 0 1 -->         the commands of the next block must exit with these instead
//
// MANX_TEST_PAGES="farm history" keeps to those pages.
#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <sstream>
#include <utility>

#include "tests/support/builds.hpp"
#include "tests/support/report.hpp"

using namespace tests;
namespace fs = std::filesystem;

namespace {

void build_example(const std::vector<std::string_view>& words) {
  const Path source(words.at(2));
  const std::string board = words.at(3) == "for" ? std::string(words.at(4)) : "pc";
  // One project serves every page, so that the target library is compiled once.
  const Path project = work_folder() / ("manual_" + board);
  write_file(project / "CMakeLists.txt",
             fmt::format(
                 "cmake_minimum_required(VERSION 3.21)\nproject(example C CXX)\nfind_package(Manx REQUIRED)\n"
                 "set(CMAKE_RUNTIME_OUTPUT_DIRECTORY \"{}/build\")\nmanx_add_tests({} SOURCES \"{}\")\n",
                 fs::current_path().string(), source.stem().string(), fs::absolute(source).string()));
  must_run(configure_command(project, project / "out", {board}));
  must_run({"ninja", "-j2", "-C", project / "out"});
}

void check_command(const std::string& command, const Words& expected, int status) {
  const Outcome outcome =
      run({"env", "PREFIX=" + installed_prefix().string(),
           fmt::format("PATH={}:{}", runner_program().parent_path().string(), getenv("PATH")), "sh", "-c",
           command});
  const std::string output = '\n' + outcome.output;
  size_t at = 0;
  for (const std::string& line : expected) {
    const std::string start = line.substr(0, line.find("..."));
    if (!start.empty()) at = output.find('\n' + start, at);
    if (at != std::string::npos) at += start.size();
  }
  const bool agrees = at != std::string::npos && outcome.status == status;
  if (!agrees)
    fmt::print("$ {}{}exit code {}, and the page says {}\n", command, output, outcome.status, status);
  CHECK(agrees);
}

// Returns how many commands it ran.
size_t check_console(const std::string& block, const std::vector<int>& statuses) {
  const std::vector<std::string_view> lines = manx::split(block, "\n");
  size_t count = 0;
  for (auto line = lines.begin(); line != lines.end(); ++count) {
    const auto next =
        std::find_if(line + 1, lines.end(), [](std::string_view text) { return text.starts_with("$ "); });
    check_command(std::string(line->substr(2)), Words(line + 1, next),
                  count < statuses.size() ? statuses[count] : 0);
    line = next;
  }
  if (!statuses.empty()) CHECK_EQ(statuses.size(), count);
  return count;
}

std::vector<int> exit_codes(const std::string& comment) {
  std::istringstream numbers(comment.substr(comment.find(':') + 1));
  return {std::istream_iterator<int>(numbers), {}};
}

size_t follow_page(const Path& page) {
  const Scratch scratch;
  std::istringstream text(file_text(page));
  std::string file;
  std::vector<int> statuses;
  size_t commands = 0;
  for (std::string line; std::getline(text, line);) {
    if (line.starts_with("<!-- file: ")) file = manx::split(line, " ").at(2);
    if (line.starts_with("<!-- build: ")) build_example(manx::split(line, " "));
    if (line.starts_with("<!-- exit codes: ")) statuses = exit_codes(line);
    if (!line.starts_with("```")) continue;
    std::string block;
    for (std::string next; std::getline(text, next) && next != "```";) block += next + '\n';
    if (!file.empty()) write_file(std::exchange(file, ""), block);
    if (line == "```console") commands += check_console(block, std::exchange(statuses, {}));
  }
  return commands;
}

std::vector<Path> pages() {
  std::vector<Path> found{source_folder() / "README.md"};
  for (const auto& entry : fs::directory_iterator(source_folder() / "docs")) {
    if (entry.path().extension() == ".md") found.push_back(entry.path());
  }
  return found;
}

// `anchor` is the heading in lower case, with hyphens for spaces and no punctuation.
bool has_heading(const Path& page, const std::string& anchor) {
  const std::string text = manx::lower_case(file_text(page));
  return std::ranges::any_of(manx::split(text, "\n"), [&](std::string_view line) {
    std::string name(line.substr(line.find(' ') + 1));
    std::ranges::replace(name, ' ', '-');
    std::erase_if(name, [](char c) { return std::isalnum(c) == 0 && c != '-' && c != '_'; });
    return line.starts_with('#') && name == anchor;
  });
}

}  // namespace

TEST(docs, examples_do_what_they_say) {
  size_t commands = 0;
  const char* wanted = getenv("MANX_TEST_PAGES");
  for (const Path& page : pages()) {
    if (wanted == nullptr || std::ranges::count(manx::split(wanted, " "), page.stem().string()) != 0)
      commands += follow_page(page);
  }
  CHECK_GE(commands, wanted == nullptr ? 10 : 1);
}

TEST(docs, links_lead_to_files_and_headings, "@quick") {
  for (const Path& page : pages()) {
    const std::string text = file_text(page);
    for (size_t at = 0; (at = text.find("](", at)) != std::string::npos;) {
      at += 2;
      const std::string link = text.substr(at, text.find(')', at) - at);
      const size_t hash = link.find('#');
      const Path target = hash == 0 ? page : page.parent_path() / link.substr(0, hash);
      if (link.starts_with("http")) continue;
      if (!fs::exists(target) || (hash != std::string::npos && !has_heading(target, link.substr(hash + 1))))
        CHECK_EQ(page.filename().string() + ": " + link, "a file or a heading");
    }
  }
}
