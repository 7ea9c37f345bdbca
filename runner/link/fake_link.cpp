#include "link/fake_link.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>
#include <filesystem>
#include <set>
#include <utility>

#include "link/bypasses.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace manx::linking {
namespace {

constexpr std::string_view fake_suffix = "_0fake";
constexpr std::string_view real_suffix = "_0real";
constexpr std::string_view spare_suffix = "_0spare";

bool has_text(std::string_view bytes, std::string_view text) {
  return memmem(bytes.data(), bytes.size(), text.data(), text.size()) != nullptr;
}

// The function's symbol, if `symbol` is a fake's description.
const ObjectSymbol* faked_by(const ObjectFile& object, const ObjectSymbol& symbol) {
  return symbol.is_defined() && symbol.name.ends_with(fake_suffix) ? object.global(symbol.points_to)
                                                                   : nullptr;
}

Fakes find_fakes(LinkLine& line) {
  Fakes fakes;
  const auto may_have_fake = [](std::string_view /*member*/, std::string_view bytes) {
    return has_text(bytes, fake_suffix);
  };
  for (const std::string& input : line.inputs()) {
    for (const ObjectFile& object : read_objects(input, may_have_fake)) {
      // With -g3, a file that only includes the header has the suffix too.
      if (object.kind == ObjectFile::Kind::intermediate &&
          contains(line.list_symbols(object), std::string(fake_suffix) + ' ')) {
        throw InputError({line.title_of(object)},
                         "link-time optimisation hides this file's fakes from the linker",
                         "compile it with -fno-lto, which manx_add_tests sees to once CMake has run again");
      }
      bool is_asked_for = object.member.empty();
      for (const ObjectSymbol& symbol : object.symbols) {
        const ObjectSymbol* function = faked_by(object, symbol);
        if (function == nullptr) continue;
        fakes[function->name] = {symbol.name.substr(0, symbol.name.size() - fake_suffix.size()),
                                 real_symbol(function->name), function->is_weak};
        // Its archive may come before the code that calls it.
        if (!std::exchange(is_asked_for, true)) line.add_option("-Wl,--undefined=" + symbol.name);
      }
    }
  }
  return fakes;
}

using Renames = std::map<std::string, std::string>;

void rename_in(const ObjectFile& object, const Renames& renames, LinkLine& line) {
  Words edits;
  for (const auto& [from, to] : renames) edits.push_back(fmt::format("--redefine-sym={}={}", from, to));
  if (!edits.empty()) line.edit(object, edits);
}

// The ordinary objects among the inputs, in the order in which they may be edited.
std::vector<ObjectFile> objects_to_edit(const LinkLine& line, const MemberFilter& wanted) {
  std::vector<ObjectFile> objects;
  for (const std::string& input : line.inputs())
    std::ranges::move(read_objects(input, wanted), std::back_inserter(objects));
  std::erase_if(objects, [](const ObjectFile& object) { return object.kind != ObjectFile::Kind::object; });
  std::ranges::reverse(objects);
  return objects;
}

// If the object is part of Manx, its calls go to the real functions.
Renames calls_past_fakes(const ObjectFile& object, Fakes& fakes) {
  Renames renames;
  const auto is_of_manx = [](const ObjectSymbol& symbol) {
    return symbol.is_defined() && !symbol.is_local && is_symbol_of_manx(symbol.name);
  };
  if (std::ranges::none_of(object.symbols, is_of_manx)) return renames;
  for (const ObjectSymbol& symbol : object.symbols) {
    if (symbol.is_defined() || !fakes.contains(symbol.name)) continue;
    renames[symbol.name] = real_symbol(symbol.name);
    fakes[symbol.name].calls_real = true;
  }
  return renames;
}

// A function may be wrapped already, as malloc is by HEAP. That wrapper then serves as the fake's real
// function.
void move_wrappers_aside(Fakes& fakes, LinkLine& line) {
  const auto may_wrap = [](std::string_view /*member*/, std::string_view bytes) {
    return has_text(bytes, fake_symbol(""));
  };
  for (const ObjectFile& object : objects_to_edit(line, may_wrap)) {
    Renames renames;
    for (auto& [symbol, fake] : fakes) {
      const ObjectSymbol* wrapper = object.global(fake_symbol(symbol));
      if (wrapper == nullptr || !wrapper->is_defined()) continue;
      renames[wrapper->name] = fake.real = symbol + "_0wrapper";
      fake.calls_real = true;
    }
    rename_in(object, renames, line);
  }
}

// Gives the symbols the names that --wrap expects, and notes what the inputs ask of each fake.
void rename_for_wrap(Fakes& fakes, LinkLine& line) {
  std::map<std::string, Fake*> by_name;
  for (auto& [symbol, fake] : fakes) by_name[fake.name] = &fake;
  const auto may_matter = [](std::string_view member, std::string_view bytes) {
    return member.empty() || has_text(bytes, real_suffix) || has_text(bytes, fake_suffix) ||
           has_text(bytes, spare_suffix);
  };
  for (const ObjectFile& object : objects_to_edit(line, may_matter)) {
    Renames renames = object.member.empty() ? calls_past_fakes(object, fakes) : Renames();
    for (const ObjectSymbol& symbol : object.symbols) {
      const auto owner = by_name.find(symbol.name.substr(0, symbol.name.rfind("_0")));
      if (const ObjectSymbol* function = faked_by(object, symbol)) {
        renames[function->name] = fake_symbol(function->name);
      } else if (owner != by_name.end() && symbol.name.ends_with(real_suffix)) {
        renames[symbol.name] = owner->second->real;
        owner->second->calls_real = true;
      } else if (owner != by_name.end() && symbol.name.ends_with(spare_suffix)) {
        owner->second->spares_own_file = true;
      }
    }
    rename_in(object, renames, line);
  }
}

// Only a trial shows which members of an archive are needed. The real functions that they call may need more.
std::vector<ObjectFile> try_out(Fakes& fakes, LinkLine& line, std::string& image) {
  std::set<std::string> edited;
  for (;;) {
    std::vector<ObjectFile> taken = line.try_out(image);
    const size_t before = edited.size();
    for (auto object = taken.rbegin(); object != taken.rend(); ++object) {
      const Renames renames = object->member.empty() ? Renames() : calls_past_fakes(*object, fakes);
      if (!renames.empty() && edited.insert(line.title_of(*object)).second) rename_in(*object, renames, line);
    }
    if (edited.size() == before) return taken;
    std::filesystem::remove(image);
  }
}

}  // namespace

std::optional<CapturedRun> link_with_fakes(const Words& command) {
  LinkLine line(command);
  Fakes fakes = find_fakes(line);
  if (fakes.empty()) return std::nullopt;
  // As a linker does: an image from before must not outlive a link that fails.
  if (std::filesystem::is_regular_file(line.output())) std::filesystem::remove(line.output());

  for (const auto& fake : fakes) line.add_option("-Wl,--wrap=" + fake.first);
  move_wrappers_aside(fakes, line);
  rename_for_wrap(fakes, line);

  std::string image;
  const std::vector<ObjectFile> taken = try_out(fakes, line, image);
  if (!taken.empty()) close_bypasses(fakes, taken, image, line);
  std::filesystem::remove(image);
  CapturedRun run = line.link();
  if (taken.empty() && run.status == 0) {
    std::filesystem::remove(line.output());
    throw InputError({}, "the linker does not say which files it takes, so fakes cannot be checked",
                     "link with GNU ld, gold, lld or mold");
  }
  for (const auto& [symbol, fake] : fakes) {
    if (fake.calls_real && contains(run.output, "undefined") && contains(run.output, fake.name))
      run.output += fmt::format("note: FAKE_REAL or FAKE_SPY needs the real {}. Link the file that has it\n",
                                fake.name);
  }
  return run;
}

}  // namespace manx::linking
