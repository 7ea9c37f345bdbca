#include "linker/own_names.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <map>
#include <set>
#include <string>
#include <string_view>

#include "linker/fake.hpp"
#include "linker/recompiler.hpp"

namespace manx::linking {
namespace {

constexpr std::string_view wrap_option = "--wrap=";

// A program that defines one of these gives it the library's meaning.
bool is_reserved_by_c(std::string_view name) {
  constexpr std::string_view starts[] = {"_", "str", "wcs", "mem", "free"};
  constexpr std::string_view names[] = {"malloc", "calloc", "realloc", "aligned_alloc",
                                        "fopen",  "fclose", "tmpfile"};
  return std::ranges::any_of(starts, [&](std::string_view start) { return name.starts_with(start); }) ||
         std::ranges::count(names, name) != 0 || name.ends_with("scanf");
}

// The words that wrap a name which C leaves to the program, by that name.
std::map<std::string, std::string*> wraps_of_free_names(Words& command) {
  std::map<std::string, std::string*> wraps;
  for (std::string& word : command) {
    const std::string option = word.substr(word.starts_with("-Wl,") ? 4 : 0);
    if (option.starts_with(wrap_option) && !is_reserved_by_c(option.substr(wrap_option.size())))
      wraps[option.substr(wrap_option.size())] = &word;
  }
  return wraps;
}

}  // namespace

Words unwrap_own_names(Words command) {
  const std::map<std::string, std::string*> wraps = wraps_of_free_names(command);
  if (!wraps.contains("getline")) return command;
  LinkLine line(command);
  Recompiler recompiler(std::filesystem::path(line.folder()) / "compiled", line);
  const auto may_have_name = [&](std::string_view /*member*/, std::string_view bytes) {
    return std::ranges::any_of(wraps, [&](const auto& wrap) { return has_text(bytes, wrap.first); });
  };
  std::map<std::string, std::string> real_by_own_name;
  std::set<std::string> wrapped_by_user;
  for (const std::string& input : line.inputs()) {
    if (is_runtime_library(input)) continue;
    for (const ObjectFile& object : read_objects(input, may_have_name)) {
      const ObjectFile code = recompiler.machine_code(object);
      for (const auto& [name, word] : wraps) {
        const ObjectSymbol* wrapper = code.global("__wrap_" + name);
        if (wrapper != nullptr && wrapper->is_defined() && !wrapper->is_weak) wrapped_by_user.insert(name);
        // A board has a weak one, since newlib has none.
        if (name == "posix_memalign" && code.defines(name) && code.global(name)->is_weak) continue;
        // Beside malloc it is part of an allocator. The wrapper, which is no longer called, still needs an
        // address, and a shared library has none yet.
        if (code.defines(name) && !code.defines("malloc"))
          real_by_own_name.try_emplace(name, code.kind == ObjectFile::Kind::shared ? "0" : name);
      }
    }
  }
  for (const auto& [name, real] : real_by_own_name) {
    if (wrapped_by_user.contains(name)) continue;
    std::string& word = *wraps.at(name);
    word = fmt::format("{}--defsym=__real_{}={}", word.substr(0, word.find(wrap_option)), name, real);
  }
  return command;
}

}  // namespace manx::linking
