#include "report/excerpts.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <sstream>

#include "elf/source_files.hpp"
#include "support/error.hpp"
#include "support/text.hpp"
#include "system/text_file.hpp"

namespace manx {
namespace {

constexpr size_t lines_around = 3;
constexpr size_t max_line_bytes = 300;

}  // namespace

Excerpts::File Excerpts::read_source(const std::string& path) {
  constexpr std::string_view suffixes[] = {".c",   ".cc",  ".cpp", ".cxx", ".c++", ".h",  ".hh",
                                           ".hpp", ".hxx", ".inc", ".inl", ".ipp", ".tpp"};
  std::error_code missing;
  const std::filesystem::path real = std::filesystem::canonical(path, missing);
  if (std::ranges::count(suffixes, lower_case(real.extension().string())) == 0 ||
      !std::filesystem::is_regular_file(real, missing)) {
    return {};
  }
  File file;
  try {
    const std::string bytes = read_file(path);
    file.checksum = source_checksum(bytes);
    std::istringstream text(printable(bytes));
    for (std::string line; std::getline(text, line);)
      file.lines.push_back(printable(line.substr(0, max_line_bytes)));
  } catch (const InputError&) {
    return {};
  }
  return file;
}

Excerpts::Excerpt Excerpts::around(const Failure& failure) {
  const auto [file, is_new] = files_.try_emplace(failure.file);
  if (is_new) file->second = read_source(failure.file);
  if (failure.source_checksum && *failure.source_checksum != file->second.checksum) return {};
  const std::vector<std::string>& lines = file->second.lines;
  const auto middle = static_cast<size_t>(failure.line);
  Excerpt excerpt;
  if (middle == 0 || middle > lines.size()) return excerpt;
  const size_t last = std::min(middle + lines_around, lines.size());
  for (size_t number = std::max(middle, lines_around + 1) - lines_around; number <= last; ++number) {
    std::string& part = number < middle ? excerpt.before : number == middle ? excerpt.line : excerpt.after;
    part += fmt::format("{:>5}  {}\n", number, lines[number - 1]);
  }
  return excerpt;
}

}  // namespace manx
