#include "linker/archived_tests.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <filesystem>
#include <set>
#include <utility>

#include "image/symbol_names.hpp"
#include "linker/fake.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace manx::linking {
namespace {

struct Registrar {
  std::string_view framework;
  std::string_view start;         // of the symbol that each test calls
  std::string_view adapter_uses;  // if Manx has an adapter
};

constexpr Registrar registrars[] = {
    {"GoogleTest", "_ZN7testing8internal23MakeAndRegisterTestInfo", "_ZN7testing8TestInfo3RunEv"},
    {"CppUTest", "_ZN13TestInstallerC", "_ZN12TestRegistry18getCurrentRegistry"},
    {"doctest", "_ZN7doctest6detail7regTest"},
    {"Catch2", "_ZN5Catch7AutoRegC"},
    {"Boost.Test", "_ZN5boost9unit_test9ut_detail24auto_test_unit_registrarC"}};

const Registrar* registrar_in(const ObjectFile& code) {
  for (const ObjectSymbol& symbol : code.symbols) {
    for (const Registrar& registrar : registrars) {
      if (!symbol.is_defined() && symbol.name.starts_with(registrar.start)) return &registrar;
    }
  }
  return nullptr;
}

// Empty if the file has no tests or entries. A file that is compiled twice, as for coverage, is the same
// file.
std::string identity_of(const ObjectFile& object) {
  std::set<std::string> entries;
  for (const ObjectSymbol& symbol : object.symbols) {
    // Both libraries make a class of each test.
    const bool is_test_class =
        symbol.is_defined() && symbol.name.starts_with("_ZTV") && contains(symbol.name, "_Test");
    if (is_test_class || (!symbol.is_local && is_table_entry(symbol))) entries.insert(symbol.name);
  }
  return registrar_in(object) == nullptr && std::ranges::none_of(entries, is_table_symbol)
             ? ""
             : fmt::format("{} {} {}", object.file_name(), object.records_hash, fmt::join(entries, " "));
}

bool has_adapter_for(const Registrar& registrar, const LinkLine& line) {
  const auto is_adapter = [&](std::string_view member, std::string_view bytes) {
    return member.empty() && has_text(bytes, "_ZN4manx7adapter8run_test") &&
           has_text(bytes, registrar.adapter_uses);
  };
  return !registrar.adapter_uses.empty() && std::ranges::any_of(line.inputs(), [&](const std::string& input) {
    return !read_objects(input, is_adapter).empty();
  });
}

// Once linked, `manx run` would refuse them. Left in their archive, they would leave no trace in the image.
void refuse_other_tests(const ObjectFile& member, const LinkLine& line, Recompiler& recompiler) {
  const Registrar* registrar = registrar_in(recompiler.machine_code(member));
  if (registrar == nullptr || has_adapter_for(*registrar, line)) return;
  if (std::filesystem::is_regular_file(line.output())) std::filesystem::remove(line.output());
  throw InputError(
      {display_name(member)},
      fmt::format("this file has tests of {}, which would not run in a Manx image", registrar->framework),
      "move it to a library that this image does not link, or to a program of its own");
}

}  // namespace

bool is_table_entry(const ObjectSymbol& symbol) {
  return symbol.is_defined() && (symbol.is_function || !symbol.is_weak) && is_table_symbol(symbol.name);
}

bool keep_archived_tests(LinkLine& line, Recompiler& recompiler) {
  const auto may_have_tests = [](std::string_view member, std::string_view bytes) {
    return !member.empty() &&
           (has_text(bytes, "manx_") || std::ranges::any_of(registrars, [&](const Registrar& any) {
              return has_text(bytes, any.start);
            }));
  };
  std::vector<std::pair<ObjectFile, bool>> members;
  bool is_whole = false;
  for (const std::string& word : line.arguments()) {
    if (word.starts_with("-Wl,") && word.ends_with("-whole-archive")) is_whole = !contains(word, "-no-");
    if (word.starts_with('-') || is_runtime_library(word)) continue;
    for (ObjectFile& member : read_objects(word, may_have_tests)) {
      refuse_other_tests(member, line, recompiler);
      members.emplace_back(std::move(member), is_whole);
    }
  }
  if (members.empty()) return false;

  std::set<std::string> linked{""};
  for (const auto& [member, is_linked] : members) {
    if (is_linked) linked.insert(identity_of(recompiler.machine_code(member)));
  }
  for (const std::string& input : line.inputs()) {
    const auto has_same_name = [&](std::string_view member, std::string_view /*bytes*/) {
      return member.empty() && std::ranges::any_of(members, [&](const auto& any) {
               return any.first.file_name() == std::filesystem::path(input).filename();
             });
    };
    for (const ObjectFile& object : read_objects(input, has_same_name))
      linked.insert(identity_of(recompiler.machine_code(object)));
  }
  const size_t before = linked.size();
  for (const auto& [member, is_linked] : members) {
    if (linked.insert(identity_of(recompiler.machine_code(member))).second) line.extract_member(member);
  }
  return linked.size() != before;
}

}  // namespace manx::linking
