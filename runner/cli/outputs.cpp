#include "cli/outputs.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <fstream>

#include "support/ci_log.hpp"
#include "support/notices.hpp"
#include "support/output_file.hpp"
#include "support/text.hpp"
#include "support/text_file.hpp"

namespace manx {
namespace {

bool is_same_file(const std::string& a, const std::string& b) {
  namespace fs = std::filesystem;
  std::error_code missing;
  if (b.empty()) return false;
  if (fs::exists(a, missing)) return fs::equivalent(a, b, missing);
  return !fs::exists(b, missing) &&
         fs::weakly_canonical(fs::absolute(a), missing) == fs::weakly_canonical(fs::absolute(b), missing);
}

// What the file at `path` plainly is, if that is not what `option` writes. Otherwise empty.
std::string_view foreign_kind(const std::string& path, std::string_view option) {
  std::error_code missing;
  if (!std::filesystem::is_regular_file(path, missing) || path.starts_with("/dev/")) return "";
  std::string head(32, '\0');
  if (std::ifstream(path).readsome(head.data(), 32) == 0) return "";
  if (head.starts_with("\177ELF")) return "a program";
  if (head.starts_with("SQLite format") && option != "--history") return "a database";
  if (head.starts_with(R"({"event":"start")") && option != "--json") return "a file of results";
  const std::string suffix = ' ' + lower_case(std::filesystem::path(path).extension().native()) + ' ';
  const bool writes_sources = option.starts_with("-o") || option == "--skeleton";
  const bool is_source = contains(" .feature .dot .tml .toml .csv ", suffix) ||
                         (!writes_sources && contains(" .c .cc .cpp .cxx .h .hpp .spec ", suffix));
  return is_source ? "a source file" : "";
}

}  // namespace

Option file_option(std::string name, std::string help, std::string& path) {
  const auto take = [name, &path](const std::string& given) {
    // As in `--junit *.jsonl`, where a forgotten name would cost the first input.
    if (const std::string_view kind = foreign_kind(given, name); !kind.empty()) {
      throw InputError({given}, fmt::format("{} would overwrite {}", long_name(name), kind),
                       "give the name of the file to write after the option");
    }
    path = given == "-" ? standard_output : given;
  };
  return {std::move(name), "FILE", std::move(help), take};
}

void refuse_foreign_page(const std::string& path) {
  std::error_code missing;
  if (std::filesystem::is_regular_file(path, missing) && !contains(read_file(path), "<title>Manx"))
    throw InputError({shown_path(path)}, "this would overwrite a page that Manx did not make",
                     "move it, or give -o another place");
}

void refuse_clashes(const std::vector<std::string>& paths, std::vector<std::string> inputs) {
  if (std::ranges::count(paths, standard_output) > 1)
    throw InputError({}, "two reports would share standard output", "give all but one a file");
  for (const std::string& path : paths) {
    std::error_code missing;
    if (path.empty() || path == standard_output || std::filesystem::is_character_file(path, missing))
      continue;
    if (std::ranges::any_of(inputs, [&](const std::string& other) { return is_same_file(path, other); }))
      throw InputError({path}, "this would overwrite a file that the command also uses",
                       "choose another path");
    inputs.push_back(path);
  }
}

Outputs::Outputs(const std::vector<std::string>& paths, std::vector<std::string> inputs)
    : has_lent_output_(std::ranges::count(paths, standard_output) != 0) {
  refuse_clashes(paths, std::move(inputs));
  for (const std::string& path : paths) {
    if (!path.empty()) refuse_unwritable(path);
  }
}

void Outputs::write(const std::string& path, const std::function<std::string()>& make) {
  if (!path.empty()) write_whole_file(path, make());
}

void Outputs::say(std::string_view text) const {
  if (has_lent_output_) return notify(text);
  std::string safe = printable(text);
  defuse_commands(safe);
  print_output(safe);
}

}  // namespace manx
