// init_command.cpp: `manx init` adds a first test and its CMake lines to a project. It only ever adds.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>
#include <filesystem>
#include <memory>

#include "cli/commands.hpp"
#include "project/own_sources.hpp"
#include "report/rerun.hpp"
#include "support/error.hpp"
#include "support/text.hpp"
#include "system/output_file.hpp"
#include "system/text_file.hpp"

namespace manx {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view first_test = R"(#include <manx/test.h>

/* Defining a test registers it. A check takes the actual value first. */
TEST(first, adds) {
  CHECK_EQ(1 + 1, 2);
}
)";

constexpr std::string_view test_lines = R"(
find_package(Manx REQUIRED)
# Name the code under test after LINK, or add its files to SOURCES.
manx_add_tests({} SOURCES {})
)";

constexpr std::string_view library_lines = R"(
# The code under test. An image takes from it only what its tests need.
add_library(under_test STATIC
  "{}")
target_include_directories(under_test PUBLIC "{}")

find_package(Manx REQUIRED)
manx_add_tests({} SOURCES {} LINK under_test)
)";

constexpr std::string_view ceedling_lines = R"(
find_package(Manx REQUIRED)
manx_add_ceedling({} project.yml)
)";

// Other tools have a project.yml too.
bool has_ceedling_project(const fs::path& folder) {
  const std::string text =
      fs::is_regular_file(folder / "project.yml") ? read_file(folder / "project.yml") : "";
  return contains(text, ":project:") || contains(text, ":paths:");
}

// Each line without its comment, in lower case.
std::string commands_in(std::string_view text) {
  std::string commands;
  for (const std::string_view line : split(text, "\r\n"))
    commands += lower_case(line.substr(0, line.find('#'))) + ' ';
  return commands;
}

bool is_all_cpp(const std::vector<std::string_view>& words) {
  return std::ranges::count(words, "cxx") != 0 && std::ranges::count(words, "c") == 0;
}

std::string new_project(const fs::path& folder) {
  std::string name = fs::weakly_canonical(fs::absolute(folder)).filename();
  std::ranges::replace_if(name, [](unsigned char c) { return std::isalnum(c) == 0; }, '_');
  return fmt::format("cmake_minimum_required(VERSION 3.21)\nproject({} C CXX)\n",
                     name.empty() ? "app" : name);
}

// In the line ends that the file already has.
std::string appended(std::string text, std::string_view lines) {
  const std::string_view line_end = contains(text, "\r\n") ? "\r\n" : "\n";
  if (!text.ends_with('\n')) text += line_end;
  for (const char c : lines) c == '\n' ? text += line_end : text += c;
  return text;
}

std::string next_steps(const std::string& folder, bool may_be_cross) {
  const std::string test =
      quote_for_shell(program_name()) + " test" + (folder == "." ? "" : " -S " + quote_for_shell(folder));
  const std::string on_board = fmt::format("And on an emulated Cortex-M3:\n  {} --on qemu-m3\n", test);
  return fmt::format(
      "\nBuild it and run it on the PC:\n  {}\n{}Add --watch to repeat that after each save.\n", test,
      may_be_cross ? on_board : "");
}

std::string lines_for(const OwnSources& own, const std::string& image, const std::string& test) {
  if (own.files.empty()) return fmt::format(test_lines, image, test);
  const std::vector<std::string> folders =
      own.header_folders.empty() ? std::vector<std::string>{"."} : own.header_folders;
  return fmt::format(library_lines, fmt::join(own.files, "\"\n  \""), fmt::join(folders, "\" \""), image,
                     test);
}

std::string account_of(const OwnSources& own) {
  std::string text;
  if (!own.files.empty())
    text += fmt::format("its tests can call the code of {}\n", count_of(own.files.size(), "source"));
  if (!own.left_out.empty())
    text += fmt::format("left out what does not compile for the PC: {}\n", fmt::join(own.left_out, ", "));
  return text;
}

ExitCode start_project(const std::string& folder) {
  const std::string lists = (fs::path(folder) / "CMakeLists.txt").lexically_normal();
  std::string text = fs::exists(lists) ? read_file(lists) : "";
  const bool is_new = trim(text).empty();
  if (is_new) text = new_project(folder);
  if (text.find('\0') != std::string::npos)
    throw InputError({lists}, "the file is not UTF-8 text, so CMake cannot read it", "save it as UTF-8");
  const std::string commands = commands_in(text);
  const std::vector<std::string_view> words = split(commands, " \t()\"");
  if (has_ceedling_project(folder)) {
    if (std::ranges::count(words, "manx_add_ceedling") != 0)
      throw InputError({lists}, "the project already calls manx_add_ceedling", "run 'manx test'");
    const bool is_taken = std::ranges::count(words, "tests") != 0;
    write_whole_file(lists,
                     appended(text, fmt::format(ceedling_lines, is_taken ? "ceedling_tests" : "tests")));
    return print_output(
        printable(fmt::format("{} {}, for project.yml\n{}", is_new ? "wrote" : "added manx_add_ceedling to",
                              lists, next_steps(folder, is_new))));
  }
  if (std::ranges::count(words, "manx_add_tests") != 0) {
    throw InputError({lists}, "the project already calls manx_add_tests",
                     "add your test files to the SOURCES of that call");
  }

  // A file or a target of the user's keeps its name.
  std::string stem = "first";
  const std::string_view extension = is_all_cpp(words) ? "cpp" : "c";
  const auto source = [&] { return fmt::format("test/{}_test.{}", stem, extension); };
  const auto test_path = [&] { return (fs::path(folder) / source()).lexically_normal(); };
  for (int number = 2;
       fs::exists(fs::symlink_status(test_path())) || std::ranges::count(words, stem + "_tests") != 0;
       ++number)
    stem = fmt::format("first{}", number);

  const OwnSources own = is_new ? find_own_sources(folder) : OwnSources();
  std::error_code left_to_the_files;
  fs::create_directories(test_path().parent_path(), left_to_the_files);
  WholeFile test_file(test_path());
  WholeFile lists_file(lists);
  test_file.write(first_test);
  lists_file.write(appended(text, lines_for(own, stem + "_tests", source())));
  test_file.commit();
  lists_file.commit();
  return print_output(printable(fmt::format("wrote {}\n{} {}\n{}{}", test_path().string(),
                                            is_new ? "wrote" : "added manx_add_tests to", lists,
                                            account_of(own), next_steps(folder, is_new))));
}

}  // namespace

Command init_command() {
  const auto folder = std::make_shared<std::string>(".");
  return {"init",
          "Add a first test and its CMake lines to a project",
          "manx init",
          {text_option("[DIR]", "", "The project's top folder (.)", *folder)},
          [folder] { return start_project(*folder); }};
}

}  // namespace manx
