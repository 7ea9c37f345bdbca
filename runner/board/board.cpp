#include "board/board.hpp"

#include <fmt/format.h>

#include <filesystem>

#include "shipped_boards.hpp"
#include "support/nearest.hpp"
#include "support/text.hpp"
#include "system/text_file.hpp"

namespace manx {
namespace {

std::string chosen_or_built_for(const Image& image, const std::string& choice) {
  if (!choice.empty()) return choice;
  return image.board().empty() && image.processor().is_host ? "pc" : image.board();
}

bool names_toml_file(std::string_view path) { return lower_case(path).ends_with(".toml"); }

bool is_path(std::string_view board) { return names_toml_file(board) || contains(board, "/"); }

std::string file_of_board(const std::string& path) {
  return names_toml_file(path) ? path : (std::filesystem::path(path) / "board.toml").string();
}

std::string board_name(const Image& image, const std::string& choice) {
  const std::string board =
      !image.board().empty() && is_path(choice) ? image.board() : chosen_or_built_for(image, choice);
  if (!is_path(board)) return printable(board);
  std::filesystem::path path = std::filesystem::absolute(board).lexically_normal();
  if (!path.has_filename() || path.filename() == "board.toml") path = path.parent_path();
  return printable((names_toml_file(path.native()) ? path.stem() : path.filename()).string());
}

}  // namespace

bool is_shipped_board(std::string_view name) {
  return std::ranges::count(shipped_boards, name, &ShippedBoard::name) != 0;
}

std::optional<Board> load_board(const std::string& name) {
  const auto* shipped = std::ranges::find(shipped_boards, name, &ShippedBoard::name);
  if (shipped != std::end(shipped_boards)) return parse_board(shipped->text, name);
  if (!is_path(name)) return std::nullopt;
  const std::string file = file_of_board(name);
  Board board = parse_board(read_text_file(file), file);
  board.folder = std::filesystem::absolute(file).parent_path();
  return board;
}

Board find_board(const Image& image, const std::string& choice, const std::string& port) {
  const std::string name = chosen_or_built_for(image, choice);
  std::error_code unreadable;
  const bool is_elsewhere =
      choice.empty() && is_path(name) && !std::filesystem::exists(file_of_board(name), unreadable);
  const std::optional<Board> known = is_elsewhere ? std::nullopt : load_board(name);
  if (!known && (port.empty() || !choice.empty())) {
    Nearest nearest(name);
    for (const ShippedBoard& other : shipped_boards) nearest.consider(other.name);
    if (std::filesystem::is_directory(name, unreadable)) nearest.consider(name + '/');
    throw InputError(
        {choice.empty() ? std::string_view(image.path()) : ""},
        name.empty() ? "the image does not name its board" : fmt::format("there is no board '{}'", name),
        choice.empty() ? "say how to launch it with --board NAME or --board FILE.toml, or give its --port"
                       : nearest.advice(""));
  }
  Board board = known.value_or(Board());
  board.name = board_name(image, choice);
  if (!port.empty()) {
    board.launcher = Board::Launcher::serial;
    board.serial.port = port;
  } else if (image.processor().is_host != (board.launcher == Board::Launcher::process)) {
    throw InputError({image.path()},
                     fmt::format("the image is not built for the processor of board '{}'", board.name),
                     "leave out --board, or build the image for that board");
  }
  return board;
}

}  // namespace manx
