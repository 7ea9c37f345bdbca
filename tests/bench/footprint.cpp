#include "footprint.hpp"

#include <algorithm>

#include "support/text.hpp"

namespace bench {

Footprint footprint_of(const Path& image) {
  // Six headings, then text, data and bss.
  const std::string table = output_of({"arm-none-eabi-size", image});
  const auto cells = manx::split(table, " \t\n");
  const auto number = [&](size_t column) { return std::stoul(std::string(cells.at(6 + column))); };
  const std::string symbols = output_of({"arm-none-eabi-nm", "--defined-only", image});
  const auto is_defined = [&](const char* name) { return manx::contains(symbols, name); };
  return {number(0) + number(1), number(1) + number(2),
          std::ranges::any_of(std::array{" malloc\n", " _malloc_r\n", " _sbrk\n"}, is_defined)};
}

double wire_bytes_of_test(const Path& image, size_t tests) {
  return wire_bytes_of_test(manx_passes(tests, {image}), tests);
}

double wire_bytes_of_test(Job run, size_t tests) {
  // Beside the image, since tests may measure several at once.
  const Path json = Path(run.command.at(2)).parent_path() / "results.jsonl";
  run.command.insert(run.command.end(), {"--json", json});
  measure(run);
  const std::string text = file_text(json);
  constexpr std::string_view key = "\"wire_bytes\":";
  return std::stod(text.substr(text.rfind(key) + key.size())) / static_cast<double>(tests);
}

}  // namespace bench
