#include "plan/board_names.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <span>
#include <unordered_set>

#include "plan/pattern.hpp"
#include "shipped_boards.hpp"
#include "support/nearest.hpp"
#include "support/text.hpp"

namespace manx {
namespace {

constexpr std::string_view pc_synonyms = " host native linux posix desktop x86 x64 x86_64 x86-64 amd64 ";

// The first test of each distinct string of options.
std::vector<const Test*> tests_with_distinct_options(const Image& image) {
  std::unordered_set<const TestOptions*> seen;
  std::vector<const Test*> tests;
  for (const Test& test : image.tests()) {
    const TestOptions& options = *test.options;
    if ((!options.boards.empty() || !options.elsewhere.empty()) && seen.insert(&options).second)
      tests.push_back(&test);
  }
  return tests;
}

// One that contains the name, as qemu-m3 does m3, is better than one at a smaller edit distance.
std::string nearest_board(std::string_view written, const std::vector<std::string>& known) {
  const std::string name = lower_case(written);
  if (contains(pc_synonyms, ' ' + name + ' ')) return "pc";
  Nearest nearest(name);
  for (const std::string& board : known) {
    if (matches_board('*' + name + '*', board)) nearest.consider(board);
  }
  if (!nearest.best().empty()) return nearest.best();
  for (const std::string& board : known) nearest.consider(board);
  return nearest.best();
}

InputError unknown_board(const Test& test, std::string_view name, std::vector<std::string> known) {
  const std::string cause = fmt::format("on= names '{}', and there is no such board", abridge(name));
  if (test.parameters != nullptr && std::ranges::count(*test.parameters, "on", &Parameter::name) != 0)
    return {test.place(), cause, "for the parameter, write a range such as on=0..1, or rename it"};
  for (const Processor* processor : all_processors()) known.emplace_back(processor->name);
  return {test.place(), cause,
          fmt::format("did you mean '{}'? Declare a board of your own in MANX_OWN_BOARDS (CMake or Make), or "
                      "with --own-boards",
                      abridge(nearest_board(name, known)))};
}

}  // namespace

std::string own_board(const Image& image) {
  const std::vector<std::string_view> parts = split(image.board(), "/");
  return parts.empty() ? "" : std::string(parts.back());
}

std::vector<std::string> declared_boards(const Image& image) {
  // src/core/own_boards.cpp writes it.
  const std::span<char> section = image.elf().section(MANX_SECTION_BOARDS);
  std::vector<std::string> boards;
  for (const std::string_view name : split({section.data(), section.size()}, ", "))
    boards.push_back(printable(name));
  for (const Test* test : tests_with_distinct_options(image))
    boards.insert(boards.end(), test->options->elsewhere.begin(), test->options->elsewhere.end());
  return boards;
}

// A glob never matches a processor, so that on=arm* still means only the boards of that name.
bool runs_on(const Test& test, std::string_view board) {
  const std::vector<std::string_view>& names = test.options->boards;
  return names.empty() || std::ranges::any_of(names, [&](std::string_view name) {
           return matches_board(name, board) ||
                  (test.image != nullptr && lower_case(name) == test.image->processor().name);
         });
}

void check_board_names(const Image& image, std::vector<std::string> platforms) {
  const std::vector<const Test*> tests = tests_with_distinct_options(image);
  if (tests.empty()) return;
  platforms.push_back(own_board(image));
  std::ranges::move(declared_boards(image), std::back_inserter(platforms));
  for (const ShippedBoard& board : shipped_boards) platforms.emplace_back(board.name);
  std::erase(platforms, "");
  std::unordered_set<std::string_view> checked;
  for (const Processor* processor : all_processors()) checked.insert(processor->name);
  for (const Test* test : tests) {
    for (const std::string_view name : test->options->boards) {
      const auto is_named = [&](const std::string& board) { return matches_board(name, board); };
      if (!checked.contains(lower_case(name)) && checked.insert(name).second &&
          std::ranges::none_of(platforms, is_named))
        throw unknown_board(*test, name, platforms);
    }
  }
}

}  // namespace manx
