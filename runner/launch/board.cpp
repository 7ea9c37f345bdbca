#include "launch/board.hpp"

#include <fmt/format.h>
#include <toml++/toml.h>

#include <filesystem>

#include "shipped_boards.hpp"
#include "support/nearest.hpp"
#include "support/text.hpp"
#include "support/text_file.hpp"

namespace manx {
namespace {

// One table of the file. A key that nothing asks for is a mistake, and is reported.
class Section {
 public:
  Section(const toml::table& table, const std::string& file) : table_(table), file_(file) {}

  void read(std::string_view key, std::string& value) {
    if (const toml::node* node = find(key)) value = text_of(*node, key);
  }

  void read(std::string_view key, std::vector<std::string>& values) {
    const toml::node* node = find(key);
    if (node == nullptr) return;
    if (!node->is_array()) throw wrong(*node, key, R"(a list, like ["-M", "microbit"])");
    for (const toml::node& element : *node->as_array()) values.push_back(text_of(element, key));
  }

  Section section(std::string_view key) {
    static const toml::table empty;
    const toml::node* node = find(key);
    if (node != nullptr && !node->is_table())
      throw wrong(*node, key, fmt::format("a section, like [{}]", key));
    return {node != nullptr ? *node->as_table() : empty, file_};
  }

  [[nodiscard]] Place place_of(std::string_view key) const {
    const toml::node* node = table_.get(key);
    return {file_, node != nullptr ? static_cast<int>(node->source().begin.line) : 0};
  }

  void refuse_other_keys() const {
    for (const auto& [key, node] : table_) {
      if (std::ranges::count(known_, key.str()) != 0) continue;
      Nearest nearest(key.str());
      for (const std::string_view known : known_) nearest.consider(known);
      throw InputError(place_of(key.str()), fmt::format("'{}' is not a setting here", abridge(key.str())),
                       nearest.advice("remove it"));
    }
  }

 private:
  const toml::node* find(std::string_view key) {
    known_.push_back(key);
    return table_.get(key);
  }

  [[nodiscard]] std::string text_of(const toml::node& node, std::string_view key) const {
    if (!node.is_string()) throw wrong(node, key, "text in quotes");
    return node.as_string()->get();
  }

  [[nodiscard]] InputError wrong(const toml::node& node, std::string_view key, std::string_view form) const {
    return {{file_, static_cast<int>(node.source().begin.line)},
            fmt::format("'{}' has the wrong type", key),
            fmt::format("give it {}", form)};
  }

  const toml::table& table_;
  const std::string& file_;
  std::vector<std::string_view> known_;
};

std::string chosen_or_built_for(const Image& image, const std::string& choice) {
  if (!choice.empty()) return choice;
  return image.board().empty() && !image.elf().is_arm() ? "pc" : image.board();
}

bool is_path(std::string_view board) { return board.ends_with(".toml") || contains(board, "/"); }

}  // namespace

Board parse_board(std::string_view text, const std::string& file) {
  toml::table table;
  try {
    table = toml::parse(text);
  } catch (const toml::parse_error& error) {
    throw InputError({file, static_cast<int>(error.source().begin.line)}, error.description(),
                     "correct the file's TOML");
  }
  Board board;
  Section top(table, file);
  std::string launcher;
  top.read("launcher", launcher);
  Section qemu = top.section("qemu");
  qemu.read("program", board.qemu_program);
  qemu.read("arguments", board.qemu_arguments);
  top.refuse_other_keys();
  qemu.refuse_other_keys();

  if (launcher == "qemu") {
    board.launcher = Board::Launcher::qemu;
  } else if (launcher != "process") {
    throw InputError(top.place_of("launcher"), fmt::format("there is no launcher '{}'", abridge(launcher)),
                     R"(set launcher to "qemu" or "process")");
  }
  return board;
}

static std::string board_name(const Image& image, const std::string& choice) {
  const std::string board =
      !image.board().empty() && is_path(choice) ? image.board() : chosen_or_built_for(image, choice);
  if (!is_path(board)) return printable(board);
  std::filesystem::path path = std::filesystem::absolute(board).lexically_normal();
  if (!path.has_filename() || path.filename() == "board.toml") path = path.parent_path();
  return printable((path.extension() == ".toml" ? path.stem() : path.filename()).string());
}

Board find_board(const Image& image, const std::string& choice) {
  const std::string name = chosen_or_built_for(image, choice);
  const auto* shipped = std::ranges::find(shipped_boards, name, &ShippedBoard::name);
  Board board;
  if (shipped != std::end(shipped_boards)) {
    board = parse_board(shipped->text, name);
  } else if (is_path(name)) {
    const std::string file = name.ends_with(".toml") ? name : name + "/board.toml";
    board = parse_board(read_text_file(file), file);
  } else {
    Nearest nearest(name);
    for (const ShippedBoard& other : shipped_boards) nearest.consider(other.name);
    throw InputError(
        {choice.empty() ? std::string_view(image.path()) : ""},
        name.empty() ? "the image does not name its board"
                     : fmt::format("there is no board '{}'", abridge(name)),
        choice.empty() ? "say how to launch it with --board NAME or --board FILE.toml" : nearest.advice(""));
  }
  board.name = board_name(image, choice);
  if (image.elf().is_arm() == (board.launcher == Board::Launcher::process)) {
    throw InputError({image.path()},
                     fmt::format("the image is not built for the processor of board '{}'", board.name),
                     "leave out --board, or build the image for that board");
  }
  return board;
}

}  // namespace manx
