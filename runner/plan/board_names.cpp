#include "plan/board_names.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <unordered_set>

#include "plan/pattern.hpp"
#include "shipped_boards.hpp"
#include "support/nearest.hpp"
#include "support/text.hpp"
#include "support/typed_text.hpp"
#include "system/notices.hpp"

namespace manx {
namespace {

constexpr std::string_view board_separators = "-_. ";
constexpr std::string_view other_names_of_pc = " host hostpc native linux posix desktop x86 x64 x8664 amd64 ";

// "qemum3" of "QEMU_m3*".
std::string bare_name(std::string_view name) {
  std::string letters = lower_case(name);
  std::erase_if(letters, [](char c) { return contains("-_. *?", {&c, 1}); });
  return letters;
}

// What tells the boards of one family apart: "411" of nucleo-f411, and "b" of rig-b.
std::string model_of(std::string_view name) {
  std::string model;
  for (const std::string_view part : split(name, board_separators)) {
    for (const char c : part) {
      if (part.size() == 1 || std::isdigit(static_cast<unsigned char>(c)) != 0) model += c;
    }
  }
  return lower_case(model);
}

bool resembles_board(std::string_view written, std::string_view board) {
  const std::string name = bare_name(written);
  if (board == "pc" && contains(other_names_of_pc, ' ' + name + ' ')) return true;
  // The name of its core, as in cortex-m3.
  if (board.starts_with("qemu-") && contains(name, "cortex")) return true;
  Nearest nearest(name);
  nearest.consider(bare_name(board));
  // Manx ships a board for each core that it runs under QEMU, so there another number is no other board.
  const bool is_same_model = model_of(written) == model_of(board) || board.starts_with("qemu");
  if (is_same_model && is_slip_for(name, bare_name(board))) return true;
  if (model_of(written) == model_of(board) && name.size() > 5 && nearest.is_close()) return true;
  // A part of the name, as in m3, qemu or qmeu-*.
  return std::ranges::any_of(split(board, board_separators), [&](std::string_view part) {
    return name == lower_case(part) ||
           (part.size() > 3 && model_of(name) == model_of(part) && is_slip_for(name, lower_case(part)));
  });
}

// For a name that matches none of the `known`.
void complain_of_board(const Test& test, std::string_view name, const std::vector<std::string>& known,
                       bool declares_boards) {
  const std::string cause = fmt::format("on= names '{}', and there is no such board", abridge(name));
  if (test.parameters != nullptr && std::ranges::count(*test.parameters, "on", &Parameter::name) != 0) {
    throw InputError(
        test.place(), cause,
        fmt::format("for the parameter, write a range such as on=0..1, or rename it. For a board "
                    "of your own, add the option elsewhere={}",
                    abridge(name)));
  }
  Nearest nearest(name);
  for (const std::string& board : known) {
    if (declares_boards || resembles_board(name, board)) nearest.consider(board);
  }
  if (nearest.best().empty()) {
    return warn(
        test.place(),
        fmt::format("on= names '{}', which is no known board, so {} may never run there", abridge(name),
                    test.name),
        fmt::format("correct it, or for a board of your own, add the option elsewhere={}", abridge(name)));
  }
  throw InputError(test.place(), cause,
                   fmt::format("{} For a board of your own, add the option elsewhere={}", nearest.advice(""),
                               abridge(name)));
}

}  // namespace

std::string own_board(const Image& image) {
  const std::vector<std::string_view> parts = split(image.board(), "/");
  return parts.empty() ? "" : std::string(parts.back());
}

void check_board_names(const Image& image, std::vector<std::string> platforms) {
  std::unordered_set<const TestOptions*> seen;
  std::vector<const Test*> bound;
  for (const Test& test : image.tests()) {
    const TestOptions& options = *test.options;
    if ((options.boards.empty() && options.elsewhere.empty()) || !seen.insert(&options).second) continue;
    bound.push_back(&test);
  }
  if (bound.empty()) return;
  platforms.push_back(own_board(image));
  for (const ShippedBoard& board : shipped_boards) platforms.emplace_back(board.name);
  bool declares_boards = false;
  for (const Test* test : bound) {
    platforms.insert(platforms.end(), test->options->elsewhere.begin(), test->options->elsewhere.end());
    declares_boards |= !test->options->elsewhere.empty();
  }
  std::erase(platforms, "");
  std::unordered_set<std::string_view> checked;
  for (const Test* test : bound) {
    for (const std::string_view name : test->options->boards) {
      const auto is_named = [&](const std::string& board) { return matches_board(name, board); };
      if (checked.insert(name).second && std::ranges::none_of(platforms, is_named))
        complain_of_board(*test, name, platforms, declares_boards);
    }
  }
}

}  // namespace manx
