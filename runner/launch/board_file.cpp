// board_file.cpp: the keys of a board.toml. docs/boards.md describes them.
#include <fmt/format.h>
#include <toml++/toml.h>

#include "launch/board.hpp"
#include "support/nearest.hpp"
#include "support/text.hpp"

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

  void read(std::string_view key, bool& value) {
    const toml::node* node = find(key);
    if (node == nullptr) return;
    if (!node->is_boolean()) throw wrong(*node, key, "true or false");
    value = node->as_boolean()->get();
  }

  void read(std::string_view key, unsigned least, unsigned most, unsigned& value) {
    const toml::node* node = find(key);
    if (node == nullptr) return;
    const std::string form = fmt::format("a whole number from {} to {}", least, most);
    if (!node->is_integer()) throw wrong(*node, key, form);
    const int64_t number = node->as_integer()->get();
    if (number < least || number > most)
      throw InputError(place_of(key), fmt::format("'{}' cannot be {}", key, number), "give it " + form);
    value = static_cast<unsigned>(number);
  }

  // The index of the value in `choices`.
  std::optional<size_t> read_choice(std::string_view key, const std::vector<std::string_view>& choices) {
    const toml::node* node = find(key);
    if (node == nullptr) return std::nullopt;
    const std::string text = text_of(*node, key);
    const auto found = std::ranges::find(choices, text);
    if (found != choices.end()) return static_cast<size_t>(found - choices.begin());
    throw InputError(place_of(key), fmt::format("there is no {} '{}'", key, abridge(text)),
                     fmt::format(R"(set {} to one of "{}")", key, fmt::join(choices, R"(", ")")));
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

void read_qemu(Section section, Board& board) {
  section.read("program", board.qemu_program);
  section.read("arguments", board.qemu_arguments);
  section.refuse_other_keys();
}

void read_openocd(Section section, OpenOcdSettings& openocd) {
  section.read("program", openocd.program);
  section.read("arguments", openocd.arguments);
  section.read("probe", openocd.probe);
  openocd.loads_ram = section.read_choice("memory", {"flash", "ram"}) == 1U;
  section.refuse_other_keys();
}

void read_serial(Section section, SerialSettings& serial) {
  section.read("port", serial.port);
  section.read("baud", SerialSettings::least_baud, SerialSettings::most_baud, serial.baud);
  section.read("dtr", serial.dtr);
  section.read("rts", serial.rts);
  section.refuse_other_keys();
}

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
  const std::optional<size_t> launcher =
      top.read_choice("launcher", {"process", "qemu", "openocd", "serial"});
  top.read("flash", board.flash_command);
  top.read("reset", board.reset_command);
  read_qemu(top.section("qemu"), board);
  read_openocd(top.section("openocd"), board.openocd);
  read_serial(top.section("serial"), board.serial);
  top.refuse_other_keys();

  if (!launcher) {
    throw InputError({file}, "the board names no launcher",
                     R"(begin with launcher = "qemu", "openocd" or "serial")");
  }
  board.launcher = static_cast<Board::Launcher>(*launcher);
  if (board.launcher == Board::Launcher::openocd && board.openocd.arguments.empty()) {
    throw InputError(
        top.place_of("launcher"), "OpenOCD is not told which probe and chip to use",
        R"(under [openocd], add arguments = ["-f", "interface/PROBE.cfg", "-f", "target/CHIP.cfg"])");
  }
  for (const std::string_view key : {"flash", "reset"}) {
    if (table.contains(key) && board.launcher != Board::Launcher::serial) {
      throw InputError(top.place_of(key), fmt::format("only the serial launcher runs a {} command", key),
                       R"(remove it, or set launcher = "serial")");
    }
  }
  return board;
}

}  // namespace manx
