#include "link/bypasses.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <filesystem>
#include <optional>
#include <unordered_set>

#include "image/elf_file.hpp"
#include "link/built_ins.hpp"
#include "link/own_file.hpp"
#include "link/used_names.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace manx::linking {
namespace {

// "f" of "f", "f.isra.0", "_Z1fi" and "_ZL1fi".
std::string_view plain_name(std::string_view symbol) {
  if (!symbol.starts_with("_Z")) return symbol.substr(0, symbol.find('.'));
  symbol.remove_prefix(symbol.starts_with("_ZL") ? 3 : 2);
  size_t length = 0;
  const char* name = std::from_chars(symbol.begin(), symbol.end(), length).ptr;
  return std::string_view(name, symbol.end()).substr(0, length);
}

// What the system's own libraries call inside themselves is not the code under test.
bool is_system_library(const ObjectFile& library) {
  if (library.kind == ObjectFile::Kind::shared) {
    const std::string path = std::filesystem::weakly_canonical(library.path);
    return path.starts_with("/usr/lib") || path.starts_with("/lib");
  }
  const std::string name = std::filesystem::path(library.path).stem();
  return !library.member.empty() && contains(" libc libg libm libgcc libnosys libstdc++ libsupc++ ",
                                             ' ' + name.substr(0, name.find("_nano")) + ' ');
}

// One object that has real functions of fakes.
class RealObject {
 public:
  RealObject(const ObjectFile& object, LinkLine& line) : object_(object), line_(line) {}

  // Throws unless the symbol's references are all of its uses in this file, and may be sent elsewhere.
  void refuse_hidden_calls(const ObjectSymbol& symbol, const Fake& fake) {
    if (!file_) read();
    if (!file_->has_debug_information) {
      throw InputError(
          {line_.title_of(object_)},
          fmt::format("without debug information, Manx cannot tell whether {} was inlined in its own "
                      "file, where its fake would miss the call",
                      fake.name),
          "compile that file with -g, which manx_add_tests sees to once CMake has run again" +
              or_spare(fake));
    }
    // An optimiser may also drop a call that it has not inlined, if it sees that the function does nothing.
    const auto use = names_.used.find(fake.name);
    const bool is_in_text = use != names_.used.end();
    if (!was_copied(symbol.name) && !(file_->is_optimised && (symbol.uses_by_code != 0 || is_in_text))) {
      if (!file_->is_from_clang || file_->lists_all_headers || names_.missing_header.empty()) return;
      throw InputError(
          {file_->source},
          fmt::format("Manx cannot find {}, so it cannot tell whether Clang inlined {} in this file",
                      names_.missing_header, fake.name),
          "compile it with -fdebug-macro, which manx_add_tests sees to once CMake has run again" +
              or_spare(fake));
    }
    throw InputError(
        is_in_text ? Place{use->second.file, use->second.line} : Place{file_->source},
        fmt::format("{} is called from its own file, which is optimised, so the call would miss its fake",
                    fake.name),
        "compile this file with -O0, or define the function as __attribute__((weak))" + or_spare(fake));
  }

 private:
  [[nodiscard]] bool has_clone(const std::string& start) const {
    return std::ranges::any_of(object_.symbols,
                               [&](const ObjectSymbol& any) { return any.name.starts_with(start); });
  }

  // GCC splits a function that can return early, and may join it again. That alone involves no caller.
  [[nodiscard]] bool was_copied(const std::string& symbol) const {
    const bool was_split = file_->inlined_in_itself.contains(symbol) || has_clone(symbol + ".part");
    return file_->inlined_in_others.contains(symbol) || (file_->inlined.contains(symbol) && !was_split) ||
           has_clone(symbol + ".constprop") || has_clone(symbol + ".isra") ||
           has_clone(symbol + ".localalias");
  }

  void read() {
    file_ = read_own_file(line_.extract(object_));
    std::error_code missing;
    if (!file_->is_optimised) return;
    if (std::filesystem::is_regular_file(file_->source, missing)) {
      names_ = names_used_in(*file_);
    } else if (file_->is_from_clang) {
      throw InputError(
          {line_.title_of(object_)},
          fmt::format("its source {} is gone, so Manx cannot tell which calls Clang inlined", file_->source),
          "compile it again; or add FAKE_SPARES_OWN_FILE for each of its functions that is faked");
    }
  }

  const ObjectFile& object_;
  LinkLine& line_;
  std::optional<OwnFile> file_;
  SourceNames names_;
};

class Bypasses {
 public:
  Bypasses(const Fakes& fakes, const std::string& image, LinkLine& line)
      : fakes_(fakes), image_(image), line_(line) {
    for (const Symbol& function : image_.functions()) linked_.insert(function.name);
  }

  void check_object(const ObjectFile& object) {
    RealObject real(object, line_);
    Words edits;
    for (const ObjectSymbol& symbol : object.symbols) {
      const auto found = fakes_.find(symbol.name);
      if (found == fakes_.end() || symbol.is_local) continue;
      mentioned_.insert(symbol.name);
      if (!symbol.is_defined() || found->second.spares_own_file) continue;
      if (!symbol.is_weak && has_other_live_code(object, symbol))
        real.refuse_hidden_calls(symbol, found->second);
      if (symbol.uses_by_code == 0 && !symbol.is_used_by_data) continue;
      if (found->second.is_weak) {
        throw InputError(
            {line_.title_of(object)},
            fmt::format("{} is declared weak, so its fake cannot take this file's calls", symbol.name),
            "put the weak attribute on its definition, and not in the header" + or_spare(found->second));
      }
      // The file's references stay with the old symbol, which now loses to the fake.
      edits.insert(edits.end(), {fmt::format("--redefine-sym={}={}", symbol.name, fake_symbol(symbol.name)),
                                 "--weaken-symbol=" + fake_symbol(symbol.name),
                                 fmt::format("--add-symbol={}={}:{},{},function", symbol.name, symbol.section,
                                             symbol.value, symbol.is_weak ? "weak" : "global")});
    }
    if (!edits.empty()) line_.edit(object, edits);
  }

  void check_intermediate(const ObjectFile& object) {
    if (std::ranges::none_of(fakes_, [&](const auto& fake) { return contains(object.bytes, fake.first); }))
      return;
    const std::string listing = line_.list_symbols(object);
    const std::vector<std::string_view> entries = split(listing, "\n");
    const bool is_part_of_manx = std::ranges::any_of(entries, [](std::string_view entry) {
      return is_symbol_of_manx(entry.substr(0, entry.find(' '))) && contains(entry, " T ");
    });
    for (const std::string_view entry : entries) {
      const std::vector<std::string_view> words = split(entry, " ");
      const bool is_unread = words.size() < 2 || words[0] == "__gnu_lto_slim";
      if (!is_unread && !fakes_.contains(std::string(words[0]))) continue;
      if (!is_unread && (words[1] == "U" || words[1] == "w")) {
        if (is_part_of_manx) {
          throw InputError(
              {line_.title_of(object)},
              fmt::format("link-time optimisation would give Manx itself the fake of {}", words[0]),
              "compile this file with -fno-lto");
        }
        mentioned_.emplace(words[0]);
        continue;
      }
      throw InputError({line_.title_of(object)},
                       fmt::format("link-time optimisation could inline the real {} in place of its fake",
                                   is_unread ? "function" : fakes_.at(std::string(words[0])).name),
                       "compile this file with -fno-lto, or leave it out of the image");
    }
  }

  // The linker cannot edit the calls that are inside a shared library.
  void check_shared(const ObjectFile& library) const {
    for (const auto& [symbol, fake] : fakes_) {
      if (library.global(symbol) == nullptr || fake.spares_own_file) continue;
      throw InputError({library.path},
                       fmt::format("calls of {} in a shared library would miss its fake", fake.name),
                       "link the library statically" + or_spare(fake));
    }
  }

  // A fake that no other file knows may have been meant for a function of that name with another symbol.
  void check_namesakes(const std::vector<const ObjectFile*>& objects) const {
    std::map<std::string_view, const Fake*> idle;
    for (const auto& [symbol, fake] : fakes_) {
      if (!mentioned_.contains(symbol) && !fake.spares_own_file) idle.emplace(fake.name, &fake);
    }
    for (const ObjectFile* object : objects) {
      for (const ObjectSymbol& symbol : object->symbols) {
        const auto found = idle.find(plain_name(symbol.name));
        if (found == idle.end() || !symbol.is_function || !linked_.contains(symbol.name) ||
            is_overload(symbol, *found->second))
          continue;
        throw InputError({line_.title_of(*object)},
                         fmt::format("this file's {} is {}, so the fake does not replace it", found->first,
                                     symbol.is_local ? "static" : "of the other language"),
                         symbol.is_local ? "fake a function that it calls, or give it external linkage"
                                         : "in C++, include its header inside extern \"C\" { }");
      }
    }
  }

 private:
  [[nodiscard]] bool is_overload(const ObjectSymbol& symbol, const Fake& fake) const {
    return !symbol.is_local && symbol.name.starts_with("_Z") && !fakes_.contains(fake.name);
  }

  // Whether any of the file's other code is in the image and can run.
  [[nodiscard]] bool has_other_live_code(const ObjectFile& object, const ObjectSymbol& function) const {
    return std::ranges::any_of(object.symbols, [&](const ObjectSymbol& other) {
      if (!other.is_function || !other.is_defined() || other.name == function.name) return false;
      const auto fake = fakes_.find(other.name);
      return linked_.contains(other.name) &&
             (fake == fakes_.end() || fake->second.calls_real || fake->second.spares_own_file);
    });
  }

  const Fakes& fakes_;
  const ElfFile image_;
  LinkLine& line_;
  std::unordered_set<std::string_view> linked_;
  std::unordered_set<std::string> mentioned_;
};

}  // namespace

void close_bypasses(const Fakes& fakes, const std::vector<ObjectFile>& taken, const std::string& image,
                    LinkLine& line) {
  Bypasses bypasses(fakes, image, line);
  std::vector<const ObjectFile*> objects;
  for (auto object = taken.rbegin(); object != taken.rend(); ++object) {
    if (is_system_library(*object)) continue;
    if (object->kind == ObjectFile::Kind::object) {
      bypasses.check_object(*object);
      objects.push_back(&*object);
    } else if (object->kind == ObjectFile::Kind::intermediate) {
      bypasses.check_intermediate(*object);
    } else {
      bypasses.check_shared(*object);
    }
  }
  bypasses.check_namesakes(objects);
  refuse_lost_calls(fakes, objects, line);
}

}  // namespace manx::linking
