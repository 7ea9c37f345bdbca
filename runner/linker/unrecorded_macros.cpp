#include "linker/unrecorded_macros.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <span>
#include <string>
#include <string_view>

#include "linker/compiler_output.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace manx::linking {
namespace {

// Not the toolchain's, nor an include guard.
bool may_be_option(const std::string& name) {
  if (name == "_DEBUG") return true;
  return !name.starts_with('_') && !name.starts_with("MANX_") &&
         !contains(" size_t NULL WCHAR_MIN WINNT ", " " + name + " ") &&
         std::ranges::none_of(Words{"_H", "_H_", "_H__", "_HPP", "_HPP_", "_INCLUDED"},
                              [&](const std::string& end) { return name.ends_with(end); });
}

// The macros that the file tests while they are undefined, or takes from its command.
Words configurable_macros(std::string_view preprocessed, const Words& command) {
  std::set<std::string> names = read_undefined_macros(preprocessed);
  for (auto word = command.begin(); word != command.end(); ++word) {
    if (!word->starts_with("-D")) continue;
    const std::string name(*word == "-D" && word + 1 != command.end() ? word_at(word[1], 0)
                                                                      : word_at(*word, 2));
    if (has_text(preprocessed, "#define " + name + ' ')) names.insert(name);
  }
  std::erase_if(names, [](const std::string& name) { return !may_be_option(name); });
  return {names.begin(), names.end()};
}

// With -g3 the debug information has a string "NAME value" for each definition.
std::set<std::string_view> recorded_definitions(const ObjectFile& object, const std::string& name) {
  const std::string_view bytes = object.bytes;
  std::set<std::string_view> definitions;
  for (size_t at = 0; (at = bytes.find(name + ' ', at + 1)) != npos;) {
    if (!is_word_byte(bytes[at - 1])) definitions.insert(bytes.substr(at, bytes.find('\0', at) - at));
  }
  return definitions;
}

bool records_macros(const ObjectFile& object) { return has_text(object.bytes, "__STDC__ 1"); }

// Those that the command may lack a -D for.
Words uncertain_macros(ObjectSource& source) {
  const std::optional<CompileCommand>& command = source.command();
  if (!command || command->is_from_the_build || source.is_from_clang()) return {};
  return configurable_macros(source.output({"-E", "-P", "-dU"}).value_or(""), command->words);
}

struct MacroSearch {
  ObjectSource& source;
  const Fakes& fakes;
  const ObjectFile& copy;
  const Words& options;

  [[nodiscard]] bool uses_a_fake(const ObjectFile& object) const {
    return std::ranges::any_of(fakes.by_symbol, [&](const auto& fake) { return object.uses(fake.first); });
  }

  // Most macros change nothing, so they are tried together, and by halves only if one does.
  std::string find_ambiguous(std::span<const std::string> names, std::string_view value) {
    Words macros;
    for (const std::string& name : names) {
      macros.push_back("-U" + name);
      macros.push_back(fmt::format("-D{}={}", name, value));
    }
    const std::optional<ObjectFile> other = source.compile(joined(options, macros));
    if (other && (other->loaded_hash == copy.loaded_hash || (!uses_a_fake(copy) && !uses_a_fake(*other))))
      return "";
    if (names.size() == 1) {
      const std::optional<ObjectFile> rebuilt = other ? source.compile(macros) : std::nullopt;
      return rebuilt && source.is_reproduced_by(*rebuilt) ? names.front() : "";
    }
    const std::string name = find_ambiguous(names.first(names.size() / 2), value);
    return name.empty() ? find_ambiguous(names.subspan(names.size() / 2), value) : name;
  }
};

}  // namespace

bool recover_macros(ObjectSource& source) {
  const Words names = records_macros(source.code()) ? uncertain_macros(source) : Words();
  const std::optional<ObjectFile> rebuilt = names.empty() ? std::nullopt : source.compile({});
  if (!rebuilt) return false;
  Words options;
  for (const std::string& name : names) {
    const std::set<std::string_view> known = recorded_definitions(*rebuilt, name);
    std::set<std::string_view> missing = recorded_definitions(source.code(), name);
    std::erase_if(missing, [&](std::string_view definition) { return known.contains(definition); });
    if (missing.size() != 1) continue;
    options.push_back("-U" + name);
    options.push_back(fmt::format("-D{}={}", name, missing.begin()->substr(name.size() + 1)));
  }
  if (options.empty()) return false;
  // A definition may also be new because the source has changed, or be one that another -D led to.
  const std::optional<ObjectFile> recovered = source.compile(options);
  if (!recovered || !source.is_reproduced_by(*recovered)) return false;
  source.add_options(options);
  return true;
}

void refuse_ambiguous_copy(ObjectSource& source, const Fakes& fakes, const ObjectFile& copy,
                           const Words& options) {
  Words names = uncertain_macros(source);
  if (names.empty()) return;

  if (records_macros(source.code())) {
    const std::optional<ObjectFile> rebuilt = source.compile({});
    for (const std::string& name : names) {
      if (rebuilt && recorded_definitions(*rebuilt, name) == recorded_definitions(source.code(), name))
        continue;
      throw InputError(
          {source.name()},
          fmt::format("this file must be compiled again for its fakes, but it had its own -D for {}", name),
          "give manx link --compile-commands, or compile the file with -O0");
    }
    return;
  }
  // Each name that cannot be a number would cost several compiles. Manx's headers test for their short names.
  const std::string defined = source.output({"-E", "-dM"}).value_or("");
  std::erase_if(names, [&](const std::string& name) {
    return has_text(defined, "#define " + name + '(') || has_text(defined, "#define " + name + " MANX_");
  });
  if (names.empty()) return;
  MacroSearch search{source, fakes, copy, options};
  for (const std::string_view value : {"1", "0", "100"}) {
    const std::string name = search.find_ambiguous(names, value);
    if (name.empty()) continue;
    throw InputError(
        {source.name()},
        fmt::format("this file must be compiled again for its fakes, but its object does not show "
                    "which value {} had",
                    name),
        "compile it with -g3 or -O0, or give manx link --compile-commands");
  }
}

}  // namespace manx::linking
