#include "linker/own_callbacks.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "support/error.hpp"
#include "support/text.hpp"

namespace manx::linking {
namespace {

// What the link's inputs have of one header's functions.
struct Definitions {
  std::set<std::string> missing;
  std::set<std::string> weak;
  std::multimap<std::string, std::string>
      elsewhere;  // the titles of files that are not named after the header
  bool has_named_file = false;
};

// As uart.c.o and uart_ex.o are after uart.h.
bool is_named_after(const ObjectFile& object, const std::string& header) {
  const std::string name = lower_case(object.file_name());
  return name.starts_with(lower_case(header) + '.') || name.starts_with(lower_case(header) + "_ex.");
}

void add_definitions(const ObjectFile& object, const Fakes& fakes,
                     std::map<std::string, Definitions>& by_header) {
  for (const ObjectSymbol& symbol : object.symbols) {
    const Fake* fake = symbol.is_defined() && !symbol.is_local ? fakes.find(symbol.name) : nullptr;
    if (fake == nullptr || fake->header.empty() || object.defines(fake->name + std::string(fake_suffix)))
      continue;
    Definitions& definitions = by_header[fake->header];
    definitions.missing.erase(symbol.name);
    if (symbol.is_weak) definitions.weak.insert(symbol.name);
    if (is_named_after(object, fake->header)) {
      definitions.has_named_file = true;
    } else if (!symbol.is_weak && !fake->calls_real) {
      definitions.elsewhere.emplace(symbol.name, title_of(object));
    }
  }
}

}  // namespace

void refuse_displaced_callbacks(const Fakes& fakes, const LinkLine& line, Recompiler& recompiler) {
  std::map<std::string, Definitions> by_header;
  for (const auto& [symbol, fake] : fakes.by_symbol) {
    if (!fake.header.empty()) by_header[fake.header].missing.insert(symbol);
  }
  if (by_header.empty()) return;
  // Also the members that the linker leaves out, since the fake is the reason that it does.
  for (const std::string& input : line.inputs()) {
    for (const ObjectFile& object :
         is_runtime_library(input) ? std::vector<ObjectFile>() : read_objects(input)) {
      const bool may_define = object.kind != ObjectFile::Kind::intermediate ||
                              std::ranges::any_of(fakes.by_symbol, [&](const auto& fake) {
                                return has_text(object.bytes, fake.first);
                              });
      if (may_define) add_definitions(recompiler.machine_code(line.original_of(object)), fakes, by_header);
    }
  }
  for (const auto& [header, definitions] : by_header) {
    // A library that has other file names is known by having all of the header's functions.
    const bool is_whole_library = definitions.missing.empty() && !definitions.has_named_file;
    for (const auto& [symbol, title] : definitions.elsewhere) {
      if (is_whole_library && !definitions.weak.contains(symbol)) continue;
      const std::string& name = fakes.find(symbol)->name;
      throw InputError(
          {title},
          fmt::format("this file defines {}, and its fake in fake_{} would run instead", name, header),
          fmt::format("to test this one, run manx fake again with --skip {}; to fake it, with --replace",
                      name));
    }
  }
}

}  // namespace manx::linking
