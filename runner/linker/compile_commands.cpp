#include "linker/compile_commands.hpp"

#include <algorithm>
#include <cstdlib>
#include <initializer_list>
#include <utility>

#include "linker/compile_database.hpp"
#include "linker/compiler_command.hpp"
#include "support/text.hpp"

namespace manx::linking {
namespace {

namespace fs = std::filesystem;

bool starts_with_any(const std::string& word, std::initializer_list<std::string_view> starts) {
  return std::ranges::any_of(starts, [&](std::string_view start) { return word.starts_with(start); });
}

bool is_for_preprocessor(const std::string& word) {
  return starts_with_any(word, {"-I", "-D", "-U", "-Wp,-D", "-Wp,-U", "-include", "-imacros", "-isystem",
                                "-iquote", "-idirafter", "-isysroot", "--sysroot", "-nostdinc", "-pthread",
                                "-ffile-prefix-map", "-fmacro-prefix-map", "-fdebug-prefix-map"});
}

bool is_for_preprocessor_or_specs(const std::string& word) {
  return is_for_preprocessor(word) || starts_with_any(word, {"-specs", "--specs"});
}

// An object may come from anywhere, so it cannot name a program to run or a file to write.
bool is_safe_to_repeat(const std::string& word) {
  const bool names_file =
      word.starts_with("-f") && contains(word, "=") &&
      !starts_with_any(
          word, {"-fsanitize", "-fno-", "-flto", "-fvisibility", "-fcf-", "-ffp-", "-fabi-", "-fexcess-",
                 "-falign-", "-fstrict-", "-fpack-", "-fmessage-", "-ftrivial-", "-fexec-", "-finput-"});
  return is_for_preprocessor(word) ||
         (!names_file && word != "-mllvm" && !starts_with_any(word, {"-gen-", "-gcc-"}) &&
          starts_with_any(word,
                          {"-f", "-m", "-O", "-g", "-std=", "-ansi", "--target=", "-target", "--param"}));
}

// CMake puts the objects of libNAME.a in NAME.dir.
bool is_build_output_of(const ObjectFile& object, const fs::path& place) {
  if (std::error_code missing; object.member.empty()) return fs::equivalent(place, object.path, missing);
  const std::string library = fs::path(object.path).stem();
  return library.starts_with("lib") && contains(place.string(), '/' + library.substr(3) + ".dir/");
}

void append(Words& words, const Words& more) { words.insert(words.end(), more.begin(), more.end()); }

}  // namespace

CompileCommands::CompileCommands(std::string database, const LinkLine& line)
    : unread_database_(std::move(database)), line_(line) {}

void CompileCommands::add(const fs::path& folder, const Words& words, const std::string& object) {
  by_file_name_.emplace(fs::path(object).filename(),
                        CompileCommand{folder, without_outputs(words), folder / object, true});
}

void CompileCommands::read_database() {
  const std::string path = std::exchange(unread_database_, "");
  if (std::error_code missing; !fs::exists(path, missing)) return;
  for (const CompileEntry& entry : read_compile_database(path, "let the build write it again")) {
    if (!entry.object.empty()) add(entry.folder, entry.words, entry.object);
  }
}

std::optional<CompileCommand> CompileCommands::find(const ObjectFile& object,
                                                    const std::vector<CompiledUnit>& units) {
  read_database();
  // An archive keeps only the name and the bytes. Two commands may give the same bytes from different calls.
  std::vector<CompileCommand> own;
  std::vector<CompileCommand> others;
  for (auto [entry, end] = by_file_name_.equal_range(object.file_name()); entry != end; ++entry) {
    const auto is_same = [&](auto /*member*/, std::string_view bytes) { return bytes == object.bytes; };
    if (!read_objects(entry->second.stamp, is_same).empty())
      (is_build_output_of(object, entry->second.stamp) ? own : others).push_back(entry->second);
  }
  if (const std::vector<CompileCommand>& found = own.empty() ? others : own; !found.empty()) {
    CompileCommand command = found.front();
    command.alternatives.assign(found.begin() + 1, found.end());
    return command;
  }
  return units.size() == 1 && object.kind != ObjectFile::Kind::shared ? from_debug_information(units.front())
                                                                      : std::nullopt;
}

std::optional<CompileCommand> CompileCommands::from_debug_information(const CompiledUnit& unit) const {
  // A prefix map may have given the folder another name.
  std::error_code missing;
  const fs::path folder = fs::is_directory(unit.folder, missing) ? fs::path(unit.folder) : fs::current_path();
  if (unit.options.empty() || !is_source_file(unit.source) || unit.source.starts_with('@') ||
      !fs::is_regular_file(folder / unit.source, missing))
    return std::nullopt;

  Words words = line_.compiler();
  append(words, options_among(unit.options, is_safe_to_repeat));
  if (!unit.is_from_clang) append(words, preprocessor_options(unit));
  append(words, {"-c", "-x", unit.is_cpp ? "c++" : "c", unit.source});
  return CompileCommand{folder, std::move(words), folder / unit.source};
}

Words CompileCommands::preprocessor_options(const CompiledUnit& unit) const {
  const char* from_make = std::getenv(unit.is_cpp ? "MANX_USER_CXXFLAGS" : "MANX_USER_CFLAGS");
  Words words = from_make != nullptr
                    ? options_among(words_of_command(from_make), is_for_preprocessor_or_specs)
                    : options_among(line_.arguments(), is_for_preprocessor);
  for (const std::string& headers : unit.header_folders) {
    append(words, {"-idirafter", headers});
    if (const size_t at = headers.rfind("/manx"); at != npos)
      append(words, {"-idirafter", headers.substr(0, at)});
  }
  return words;
}

// The link may run in a large tree, so the search is bounded.
void CompileCommands::list_project_files() {
  constexpr int max_depth = 4;
  constexpr int max_entries = 20000;
  if (std::exchange(has_listed_files_, true)) return;
  std::error_code error;
  fs::recursive_directory_iterator entry(fs::current_path(), fs::directory_options::skip_permission_denied,
                                         error);
  for (int count = 0; count != max_entries && !error && entry != end(entry);
       ++count, entry.increment(error)) {
    const fs::path& path = entry->path();
    const std::string name = path.filename();
    if (entry.depth() == max_depth || name.starts_with('.')) entry.disable_recursion_pending();
    if (is_source_file(name)) project_sources_.emplace(name, path);
    if (name.ends_with(".h") || name.ends_with(".hpp")) project_header_folders_.insert(path.parent_path());
  }
}

std::optional<CompileCommand> CompileCommands::guess(const ObjectFile& code,
                                                     const std::vector<CompiledUnit>& units) {
  if (units.size() > 1 || code.kind == ObjectFile::Kind::shared) return std::nullopt;
  list_project_files();
  CompiledUnit unit = units.empty() ? CompiledUnit{.source = code.source_name()} : units.front();
  fs::path source = fs::absolute(fs::path(".") / unit.folder / unit.source);
  if (std::error_code missing; !is_source_file(source) || !fs::is_regular_file(source, missing)) {
    if (project_sources_.count(source.filename()) != 1) return std::nullopt;
    source = project_sources_.find(source.filename())->second;
  }
  unit.is_cpp |= source.extension() != ".c";
  unit.header_folders.insert(project_header_folders_.begin(), project_header_folders_.end());
  // Clang does not list the folders of all headers, and tests need Manx's own.
  unit.header_folders.insert(fs::read_symlink("/proc/self/exe").parent_path() / "../include");
  Words words = line_.compiler();
  append(words, options_among(unit.options.empty() ? line_.arguments() : unit.options, is_safe_to_repeat));
  append(words, preprocessor_options(unit));
  append(words, {"-c", "-x", unit.is_cpp ? "c++" : "c", source});
  return CompileCommand{fs::current_path(), std::move(words), source};
}

}  // namespace manx::linking
