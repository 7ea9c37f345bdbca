#include "cli/outputs.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <utility>

#include "support/ci_log.hpp"
#include "support/text.hpp"
#include "system/notices.hpp"
#include "system/output_file.hpp"
#include "system/text_file.hpp"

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

}  // namespace

std::string word_after(std::string_view option, const std::string& value) {
  const std::vector<std::string>& words = program_words();
  for (size_t index = 2; index < words.size(); ++index) {
    if (words[index - 2] == option && words[index - 1] == value) return words[index];
  }
  return "";
}

Option file_option(std::string name, std::string help, std::string& path, std::optional<FileKind> kind) {
  const auto take = [name, &path, kind, is_given = false](const std::string& given) mutable {
    const std::string_view option = long_name(name);
    const std::string chosen = given == "-" ? standard_output : given;
    if (std::exchange(is_given, true) && chosen != path) {
      throw InputError({}, fmt::format("{} is given twice, and only one file would be written", option),
                       "leave one out");
    }
    refuse_other_kind(given, kind.value_or(kind_written_by(option)), option);
    // The inputs of `manx report` are results too, and it sees to those itself.
    const FileKind found = kind_of_file(given);
    const bool reads_this_kind = found == FileKind::results && program_words().at(0) == "report";
    if (found != FileKind::unknown && !reads_this_kind && found == kind_of_file(word_after(option, given)))
      throw forgotten_name(option, given);
    path = chosen;
  };
  return {std::move(name), "FILE", std::move(help), take};
}

InputError forgotten_name(std::string_view option, const std::string& path) {
  return {{path},
          fmt::format("{} would overwrite the first of several files of one kind", option),
          "give the name of the file to write after the option"};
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
