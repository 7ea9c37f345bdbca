#include "linker/recompiler.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

#include "support/error.hpp"
#include "support/text.hpp"
#include "system/files.hpp"
#include "system/output_file.hpp"
#include "system/text_file.hpp"

namespace manx::linking {
namespace {

namespace fs = std::filesystem;

std::string hash_of(std::string_view bytes) {
  return fmt::format("{:016x}", std::hash<std::string_view>()(bytes));
}

// Link-time optimisation takes these from the link command.
bool affects_lto_code(const std::string& word, bool is_from_clang) {
  if (word.starts_with("-m") || word.starts_with("-O") || word.starts_with("-g")) return true;
  if (is_from_clang) return contains(" -fpic -fpie -fno-pic -fno-pie ", ' ' + lower_case(word) + ' ');
  return word.starts_with("-f") && !word.starts_with("-flto") && !word.starts_with("-fuse-") &&
         word != "-fno-lto" && word != "-fwhole-program";
}

ObjectFile named_as(const ObjectFile& object, const std::string& path) {
  std::vector<ObjectFile> objects = read_objects(path);
  if (objects.size() != 1) throw InputError({path}, "the compiler wrote no ELF object", "delete this file");
  objects[0].path = object.path;
  objects[0].member = object.member;
  objects[0].occurrence = object.occurrence;
  return std::move(objects[0]);
}

}  // namespace

Recompiler::Recompiler(const fs::path& folder, LinkLine& line) : folder_(fs::absolute(folder)), line_(line) {}

std::optional<std::string> Recompiler::result_of(const fs::path& folder, Words words, const std::string& name,
                                                 const std::string& stamp, const ObjectFile* input) {
  fs::create_directories(folder_);
  std::string result =
      folder_ / (hash_of(fmt::format("{} {} {}", folder.string(), name, fmt::join(words, " "))) + ".out");
  const std::string stamp_path = result + ".stamp";
  const Descriptor lock = lock_file(stamp_path);
  if (!lock)
    throw InputError({stamp_path}, "cannot write it: " + system_reason(), "make its folder writable");

  if (read_file(stamp_path) == stamp && fs::exists(result)) return result;

  fs::resize_file(stamp_path, 0);
  if (input != nullptr) words.push_back(line_.write_copy("input.o", input->bytes));
  words.insert(words.end(), {"-w", "-o", result});
  const CapturedRun run = run_captured(words, fs::is_directory(folder) ? folder : "");
  last_error_ = trim(run.output);
  if (run.status != 0) return std::nullopt;
  write_all(lock.get(), stamp);
  return result;
}

ObjectFile Recompiler::machine_code(const ObjectFile& object) {
  if (object.kind != ObjectFile::Kind::intermediate) return object;
  const bool is_from_clang = object.bytes.starts_with("BC");
  Words words = line_.compiler();
  words.insert(words.end(), {"-ffunction-sections", "-fdata-sections"});
  for (const std::string& word : line_.arguments()) {
    if (affects_lto_code(word, is_from_clang)) words.push_back(word);
  }
  // Clang has optimised the file already.
  const Words last = is_from_clang
                         ? Words{"-O2", "-Xclang", "-disable-llvm-passes", "-c", "-x", "ir"}
                         : Words{"-r", "-nostdlib", "-flinker-output=nolto-rel", "-flto-partition=one"};
  words.insert(words.end(), last.begin(), last.end());
  const std::string name = fmt::format("{} {}", display_name(object), object.occurrence);
  if (const auto path = result_of(fs::current_path(), words, name, hash_of(object.bytes), &object))
    return named_as(object, *path);
  throw InputError(
      {display_name(object)},
      "link-time optimisation hides this file's tests or calls, and it does not compile alone:\n" +
          last_error_,
      "compile it with -fno-lto");
}

std::optional<std::string> Recompiler::path_with(const Words& options, const CompileCommand& command,
                                                 const ObjectFile& object) {
  Words words = command.words;
  words.insert(words.end(), options.begin(), options.end());
  // A Unity test file needs its rows again, and Manx's header.
  const auto gives_text = [](const std::string& option) { return option == "-E" || option == "-S"; };
  if (has_text(object.bytes, "manx_includes_unity") && std::ranges::none_of(options, gives_text))
    words.insert(words.begin(), {fs::read_symlink("/proc/self/exe"), "collect", "--"});
  const auto date_of = [](const fs::path& path) {
    std::error_code missing;
    return fs::last_write_time(path, missing).time_since_epoch().count();
  };
  // An edit of a header may change only a call that the optimiser drops, and so leave the object's bytes
  // alone.
  const auto built = command.is_from_the_build ? 0 : date_of(object.path);
  return result_of(command.folder, std::move(words), command.stamp,
                   fmt::format("{} {} {}", hash_of(object.bytes), date_of(command.stamp), built));
}

std::string Recompiler::header_with(const std::string& text) {
  fs::create_directories(folder_);
  std::string path = folder_ / (hash_of(text) + ".h");
  if (!fs::exists(path)) write_whole_file(path, text);
  return path;
}

std::optional<std::string> Recompiler::output_with(const Words& options, const CompileCommand& command,
                                                   const ObjectFile& object) {
  const std::optional<std::string> path = path_with(options, command, object);
  return path ? std::optional(read_file(*path)) : std::nullopt;
}

std::optional<ObjectFile> Recompiler::compile_with(const Words& options, const CompileCommand& command,
                                                   const ObjectFile& object) {
  const std::optional<std::string> path = path_with(options, command, object);
  return path ? std::optional(machine_code(named_as(object, *path))) : std::nullopt;
}

}  // namespace manx::linking
