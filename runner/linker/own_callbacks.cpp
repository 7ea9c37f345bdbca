#include "linker/own_callbacks.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "linker/archived_tests.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace manx::linking {
namespace {

// Also the members that the linker leaves out, since the fake is the reason that it does.
std::vector<ObjectFile> read_all_inputs(const LinkLine& line, Recompiler& recompiler) {
  std::vector<ObjectFile> objects;
  for (const std::string& input : line.inputs()) {
    for (const ObjectFile& object :
         is_runtime_library(input) ? std::vector<ObjectFile>() : read_objects(input))
      objects.push_back(recompiler.machine_code(line.original_of(object)));
  }
  return objects;
}

// What the inputs have of one header's functions.
struct HeaderDefinitions {
  std::set<std::string> missing;
  std::set<std::string> weak;
  std::multimap<std::string, const ObjectFile*> displaced;
  bool has_named_file = false;
};

// As uart.c.o and uart_ex.o are after uart.h.
bool is_named_after(const ObjectFile& object, const std::string& header) {
  const std::string name = lower_case(object.file_name());
  return name.starts_with(lower_case(header) + '.') || name.starts_with(lower_case(header) + "_ex.");
}

HeaderDefinitions find_definitions(const std::string& header, const Fakes& fakes,
                                   const std::vector<ObjectFile>& objects) {
  HeaderDefinitions found;
  for (const auto& [symbol, fake] : fakes.by_symbol) {
    if (fake.header != header) continue;
    found.missing.insert(symbol);
    for (const ObjectFile& object : objects) {
      if (!object.defines(symbol) || defines_fake(object, fake)) continue;
      found.missing.erase(symbol);
      found.has_named_file |= is_named_after(object, header);
      if (object.global(symbol)->is_weak) {
        found.weak.insert(symbol);
      } else if (!fake.calls_real) {
        found.displaced.emplace(symbol, &object);
      }
    }
  }
  return found;
}

bool has_tests(const ObjectFile& object) { return std::ranges::any_of(object.symbols, is_table_entry); }

// The files that the tests reach, directly or not, through symbols that are not faked.
std::set<const ObjectFile*> code_under_test(const Fakes& fakes, const std::vector<ObjectFile>& objects) {
  std::multimap<std::string_view, const ObjectFile*> definers;
  std::vector<const ObjectFile*> waiting;
  for (const ObjectFile& object : objects) {
    if (has_tests(object)) waiting.push_back(&object);
    for (const ObjectSymbol& symbol : object.symbols) {
      if (symbol.is_defined() && !symbol.is_local && !symbol.is_inline && fakes.find(symbol.name) == nullptr)
        definers.emplace(symbol.name, &object);
    }
  }
  std::set<const ObjectFile*> reached(waiting.begin(), waiting.end());
  while (!waiting.empty()) {
    const ObjectFile& object = *waiting.back();
    waiting.pop_back();
    for (const ObjectSymbol& symbol : object.symbols) {
      if (symbol.is_defined()) continue;
      for (auto [entry, end] = definers.equal_range(symbol.name); entry != end; ++entry) {
        if (reached.insert(entry->second).second) waiting.push_back(entry->second);
      }
    }
  }
  return reached;
}

}  // namespace

void refuse_displaced_callbacks(const Fakes& fakes, const LinkLine& line, Recompiler& recompiler) {
  std::set<std::string> headers;
  for (const auto& [symbol, fake] : fakes.by_symbol) {
    if (!fake.header.empty()) headers.insert(fake.header);
  }
  if (headers.empty()) return;
  const std::vector<ObjectFile> objects = read_all_inputs(line, recompiler);
  const std::set<const ObjectFile*> tested = code_under_test(fakes, objects);
  for (const std::string& header : headers) {
    const HeaderDefinitions definitions = find_definitions(header, fakes, objects);
    const auto is_library = [&](const std::string& symbol, const ObjectFile& object) {
      const bool is_named = is_named_after(object, header);
      if (is_named && definitions.missing.empty()) return true;
      const bool is_tested =
          tested.contains(&object) || std::ranges::any_of(tested, [&](const ObjectFile* any) {
            return any->uses(symbol) && has_tests(*any);
          });
      if (is_tested) return false;
      // A file that calls the header's other functions, which nothing defines, is a client of the library.
      if (is_named)
        return std::ranges::none_of(definitions.missing,
                                    [&](const std::string& any) { return object.uses(any); });
      return definitions.missing.empty() && !definitions.has_named_file && !definitions.weak.contains(symbol);
    };
    for (const auto& [symbol, object] : definitions.displaced) {
      if (is_library(symbol, *object)) continue;
      const std::string& name = fakes.find(symbol)->name;
      throw InputError(
          {display_name(*object)},
          fmt::format("this file defines {}, and its fake in fake_{} would run instead", name, header),
          fmt::format("to test this one, run manx fake again with --skip {}; to fake it, with --replace",
                      name));
    }
  }
}

}  // namespace manx::linking
