#include "linker/fake_link.hpp"

#include <fmt/format.h>

#include <manx/detail/records.h>
#include <algorithm>
#include <filesystem>
#include <set>
#include <utility>

#include "linker/archived_tests.hpp"
#include "linker/built_ins.hpp"
#include "linker/bypasses.hpp"
#include "linker/lost_calls.hpp"
#include "linker/own_callbacks.hpp"
#include "linker/padding.hpp"
#include "linker/static_functions.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace manx::linking {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view real_suffix = "_0real";
constexpr std::string_view spare_suffix = "_0spare";
constexpr std::string_view wrapper_suffix = "_0wrapper";

// The function's symbol, if `symbol` is a fake's description.
const ObjectSymbol* faked_by(const ObjectFile& object, const ObjectSymbol& symbol) {
  return symbol.is_defined() && symbol.name.ends_with(fake_suffix) ? object.global(symbol.points_to)
                                                                   : nullptr;
}

std::vector<std::string> notes_of(const ObjectFile& object, const std::string& key) {
  std::vector<std::string> values;
  for (const std::string& note : object.notes) {
    if (note.starts_with(key + '=')) values.push_back(note.substr(key.size() + 1));
  }
  return values;
}

bool is_part_of_manx(const ObjectFile& object) {
  return needs_real_functions(object) || contains(object.path, "manx_parts/CMakeFiles/") ||
         object.defines("manx_heap_hook") || object.defines("manx_unity_stop") ||
         object.defines("manx_unity_table");
}

class FakeLink {
 public:
  FakeLink(LinkLine& line, const std::string& compile_commands)
      : line_(line),
        commands_(compile_commands, line),
        recompiler_(compile_commands.empty() ? fs::path(line.folder()) / "compiled"
                                             : fs::path(compile_commands).replace_filename("manx.fakes"),
                    line) {}

  std::optional<CapturedRun> link() {
    const bool has_archived_tests = keep_archived_tests(line_, recompiler_);
    const bool has_sources = std::ranges::any_of(line_.arguments(), is_source_file);
    if (!has_fakes()) {
      if (!has_archived_tests && !has_sources && !compares_structs(line_)) return std::nullopt;
      CapturedRun run = link_image();
      if (!has_sources || !contains(run.output, unchecked_link_symbol)) return run;
    }
    // As a linker does: an image from before must not outlive a link that fails.
    if (fs::is_regular_file(line_.output())) fs::remove(line_.output());
    compile_sources();
    const std::vector<ObjectFile> objects = objects_to_edit();
    find_fakes(objects);
    keep_members_with_statics();
    mark_built_ins(fakes_, line_);
    refuse_displaced_callbacks(fakes_, line_, recompiler_);
    for (const ObjectFile& object : objects) edit(object, code_of(object), false);
    bool is_checked = trial_link();
    CapturedRun run = link_image();
    if (run.status != 0 && contains(run.output, "signal")) {
      name_real_functions();
      is_checked = trial_link();
      run = link_image();
    }
    if (!is_checked && run.status == 0) {
      fs::remove(line_.output());
      throw InputError({}, "the linker does not say which files it takes, so fakes cannot be checked",
                       "link with GNU ld, gold, lld or mold");
    }
    if (contains(run.output, "undefined")) explain_undefined(run.output);
    return run;
  }

 private:
  ObjectFile code_of(const ObjectFile& object) { return recompiler_.machine_code(line_.original_of(object)); }

  CapturedRun link_image() {
    CapturedRun run = line_.link();
    if (run.status == 0 && fs::is_regular_file(line_.output())) mark_padding(line_.output());
    return run;
  }

  // GNU ld 2.40 crashes if debug information has the address of a wrapped function that nothing defines, such
  // as a fake that serves as a callback. A weak reference is enough for it, and links nothing more.
  void name_real_functions() {
    std::string text =
        "#ifdef __linux__\n.section .note.GNU-stack,\"\"\n#endif\n.section .manx_real_names,\"\"\n";
    for (const auto& fake : fakes_.by_symbol)
      text += fmt::format(".weak {0}\n.dc.a {0}\n", real_symbol(fake.first));
    line_.add_option(line_.write_copy("real_names.S", text));
  }

  void keep_members_with_statics() {
    if (statics_.empty()) return;
    const auto is_needed = [&](std::string_view member, std::string_view bytes) {
      return statics_.needs(member, bytes);
    };
    for (const std::string& input : line_.inputs()) {
      for (const ObjectFile& member : read_objects(input, is_needed)) line_.extract_member(member);
    }
  }

  bool has_fakes() {
    const auto may_have_fake = [](auto /*member*/, std::string_view bytes) {
      return has_text(bytes, fake_suffix) || may_name_static_function(bytes);
    };
    for (const std::string& input : line_.inputs()) {
      // With -g3, a file that only includes the header has the suffix too.
      for (const ObjectFile& object : read_objects(input, may_have_fake)) {
        const ObjectFile code = code_of(object);
        if (!notes_of(code, "static").empty() ||
            std::ranges::any_of(code.symbols, [&](const ObjectSymbol& any) { return faked_by(code, any); }))
          return true;
      }
    }
    return false;
  }

  void compile_sources() {
    for (const std::string& source : line_.inputs()) {
      if (!is_source_file(source)) continue;
      const std::string object = line_.write_copy(fs::path(source).filename().string() + ".o", "");
      commands_.add(fs::current_path(), line_.compile_source(source, object), object);
    }
  }

  // Those that must be edited before the image can link at all, in the order in which they may be.
  [[nodiscard]] std::vector<ObjectFile> objects_to_edit() const {
    const auto may_matter = [](std::string_view member, std::string_view bytes) {
      return member.empty() || has_text(bytes, fake_suffix) || has_text(bytes, real_suffix) ||
             has_text(bytes, spare_suffix) || may_name_static_function(bytes) ||
             has_text(bytes, MANX_SECTION_FAKES) || has_text(bytes, fake_symbol(""));
    };
    std::vector<ObjectFile> objects;
    for (const std::string& input : line_.inputs())
      std::ranges::move(read_objects(input, may_matter), std::back_inserter(objects));
    std::erase_if(objects, [](const ObjectFile& object) { return object.kind == ObjectFile::Kind::shared; });
    std::ranges::reverse(objects);
    return objects;
  }

  void find_fakes(const std::vector<ObjectFile>& objects) {
    std::vector<ObjectFile> codes;
    codes.reserve(objects.size());
    for (const ObjectFile& object : objects)
      add_fakes_of(codes.emplace_back(code_of(object)), !object.member.empty());
    for (auto& [symbol, fake] : fakes_.by_symbol) {
      line_.add_option("-Wl,--wrap=" + symbol);
      for (const ObjectFile& code : codes) {
        fake.spares_own_file |= code.defines(fake.name + std::string(spare_suffix));
        fake.is_spied |= code.global(fake.name + std::string(real_suffix)) != nullptr;
        fake.calls_real |= fake.is_spied;
        // A function may be wrapped already, as malloc is by HEAP. That wrapper then serves as the real one.
        if (!code.defines(fake_symbol(symbol))) continue;
        fake.real = symbol + std::string(wrapper_suffix);
        fake.calls_real = true;
      }
      // No file has the symbol of a static one, and a static function of its name is no mistake.
      if (symbol.ends_with(static_suffix)) {
        fake.is_used_in_its_file = true;
        fake.is_static_in_header = statics_.is_in_header(fake.name);
      } else {
        fakes_.symbols_by_name[symbol.starts_with("_Z") ? name_of_symbol(symbol) : fake.name] = symbol;
      }
      real_by_name_[fake.name + std::string(real_suffix)] = fake.real;
    }
  }

  void add_fakes_of(const ObjectFile& code, bool is_member) {
    for (std::string& library : notes_of(code, "spared")) fakes_.spared_libraries.insert(std::move(library));
    statics_.add_those_named_by(code);
    const std::vector<std::string> headers = notes_of(code, "header");
    for (const ObjectSymbol& symbol : code.symbols) {
      const ObjectSymbol* function = faked_by(code, symbol);
      if (function == nullptr) continue;
      fakes_.compilers.insert(code.compiler);
      const std::string name = symbol.name.substr(0, symbol.name.size() - fake_suffix.size());
      const ObjectSymbol* purity = code.global(name + "_0pure");
      fakes_.by_symbol[function->name] = {
          .name = name,
          .real = real_symbol(function->name),
          .header = headers.size() == 1 ? headers.front() : "",
          .is_weak = function->is_weak,
          .is_pure = purity != nullptr && purity->size > 1,
          .is_used_in_its_file = function->uses_by_code + function->uses_by_data > 1};
      // Its archive may come before the code that calls it.
      if (std::exchange(is_member, false)) line_.add_option("-Wl,--undefined=" + symbol.name);
    }
  }

  // Gives the symbols the names that --wrap expects.
  Words renames_for(const ObjectFile& code, bool is_taken) {
    std::map<std::string, std::string> renames;
    Words edits;
    if (!notes_of(code, "static").empty()) renames[std::string(unchecked_link_symbol)] = "manx_fake_enter";
    const bool skips_fakes = is_taken && needs_real_functions(code);
    for (const ObjectSymbol& symbol : code.symbols) {
      if (const ObjectSymbol* function = faked_by(code, symbol)) {
        renames[function->name] = fake_symbol(function->name);
        if (function->name.ends_with(static_suffix)) edits.push_back(StaticFunctions::alias_of(*function));
        renames[std::string(unchecked_link_symbol)] = "manx_fake_enter";
      } else if (const auto real = real_by_name_.find(symbol.name); real != real_by_name_.end()) {
        renames[symbol.name] = real->second;
      } else if (skips_fakes && !symbol.is_defined() && fakes_.by_symbol.contains(symbol.name)) {
        renames[symbol.name] = real_symbol(symbol.name);
        fakes_.by_symbol[symbol.name].calls_real = true;
      }
    }
    for (const auto& [symbol, fake] : fakes_.by_symbol) {
      if (code.defines(fake_symbol(symbol))) renames[fake_symbol(symbol)] = fake.real;
    }
    for (const auto& [from, to] : renames) edits.push_back(fmt::format("--redefine-sym={}={}", from, to));
    return edits;
  }

  // Puts `code` in the place of `object`, unless it is there already. Returns whether it did.
  bool edit(const ObjectFile& object, const ObjectFile& code, bool is_taken, const Words& more = {}) {
    Words edits = joined(renames_for(code, is_taken || object.member.empty()), more);
    if (is_taken && !needs_real_functions(code))
      std::ranges::move(redirect_own_calls(fakes_, code), std::back_inserter(edits));
    const ObjectFile original = line_.original_of(object);
    // A member that was taken out for its tests is also still in its archive.
    const auto [entry, is_new] =
        contents_.try_emplace(key_of(original) + object.member, hash_of_bytes(original), Words());
    const std::pair wanted(hash_of_bytes(code), edits);
    if (std::exchange(entry->second, wanted) == wanted) return false;
    line_.replace(object, code, edits);
    return true;
  }

  static size_t hash_of_bytes(const ObjectFile& object) { return std::hash<std::string>()(object.bytes); }
  static std::string key_of(const ObjectFile& original) {
    return fmt::format("{} {}", display_name(original), hash_of_bytes(original));
  }

  // A start-up object is added by the compiler, and not by the user.
  [[nodiscard]] bool is_toolchain_file(const ObjectFile& object) const {
    if (object.kind == ObjectFile::Kind::shared) {
      const std::string path = fs::weakly_canonical(object.path);
      return path.starts_with("/usr/lib") || path.starts_with("/lib") || is_runtime_library(path);
    }
    const std::string name = object.file_name();
    return object.member.empty()
               ? !line_.names(object.path) && (contains(name, "crt") || name.ends_with("_preinit.o"))
               : is_runtime_library(object.path);
  }

  std::optional<ExposedFile> expose_static_functions(const ObjectFile& original, const ObjectFile& code) {
    if (statics_.empty() || is_part_of_manx(code) || fakes_.spare(original) ||
        code.kind == ObjectFile::Kind::shared)
      return std::nullopt;
    ObjectSource source(original, code, commands_, recompiler_);
    std::optional<ExposedFile> exposed = statics_.expose(source, fakes_, recompiler_);
    has_recompiled_ |= exposed.has_value();
    return exposed;
  }

  // Only a trial shows which members of an archive are needed. A file that is edited may need more. Returns
  // false if the image does not link.
  bool trial_link() {
    LostCalls lost_calls(fakes_, commands_, recompiler_);
    std::map<std::string, ObjectFile> copies;
    std::map<std::string, std::optional<ExposedFile>> exposed_files;
    for (;;) {
      std::string path;
      const std::vector<ObjectFile> taken = line_.trial_link(path);
      if (taken.empty()) return false;
      const TrialImage image(path, fakes_);
      fs::remove(path);
      // Until link-time optimisation is out of the way, the image does not show which code can run.
      const bool is_plain = std::ranges::none_of(
          taken, [](const ObjectFile& object) { return object.kind == ObjectFile::Kind::intermediate; });
      std::vector<ObjectFile> users;
      bool has_changed = false;
      for (auto object = taken.rbegin(); object != taken.rend(); ++object) {
        if (is_toolchain_file(*object)) continue;
        const ObjectFile original = line_.original_of(*object);
        const auto copy = copies.find(key_of(original));
        ObjectFile code = copy != copies.end() ? copy->second : recompiler_.machine_code(original);
        const auto [entry, is_new] = exposed_files.try_emplace(key_of(original));
        if (is_new) entry->second = expose_static_functions(original, code);
        const std::optional<ExposedFile>& exposed = entry->second;
        if (exposed && copy == copies.end()) code = exposed->code;
        if (is_plain && copy == copies.end() && !is_part_of_manx(code)) {
          if (std::optional<ObjectFile> kept =
                  lost_calls.keep_calls_of(original, code, exposed ? exposed->options : Words(), image)) {
            code = copies[key_of(original)] = std::move(*kept);
            has_recompiled_ = true;
          }
        }
        if (code.kind != ObjectFile::Kind::shared)
          has_changed |= edit(*object, code, true, exposed ? exposed->edits : Words());
        if (!is_part_of_manx(code)) users.push_back(std::move(code));
      }
      if (has_changed) continue;
      statics_.refuse_missing();
      refuse_bypasses(fakes_, users, lost_calls.suspects(), image);
      return true;
    }
  }

  void explain_undefined(std::string& output) const {
    bool is_explained = false;
    for (const auto& [symbol, fake] : fakes_.by_symbol) {
      if (!fake.calls_real || !contains(output, fake.name)) continue;
      output += fmt::format("note: FAKE_REAL or FAKE_SPY needs the real {}. Link the file that has it\n",
                            fake.name);
      is_explained = true;
    }
    if (has_recompiled_ && !is_explained)
      output +=
          "note: some files were compiled again, so that their calls reach the fakes. With -O0 they may use "
          "more symbols\n";
  }

  LinkLine& line_;
  CompileCommands commands_;
  Recompiler recompiler_;
  Fakes fakes_;
  StaticFunctions statics_;
  std::map<std::string, std::string> real_by_name_;
  // What stands in each original's place: the hash of an object, and the edits of it.
  std::map<std::string, std::pair<size_t, Words>> contents_;
  bool has_recompiled_ = false;
};

}  // namespace

std::optional<CapturedRun> link_tests(LinkLine& line, const std::string& compile_commands) {
  return FakeLink(line, compile_commands).link();
}

}  // namespace manx::linking
