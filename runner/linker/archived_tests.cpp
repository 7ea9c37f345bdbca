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

// Empty if the file has no entry. A file that is compiled twice, as for coverage, is the same file.
std::string identity_of(const ObjectFile& object) {
  std::set<std::string> entries;
  for (const ObjectSymbol& symbol : object.symbols) {
    if (!symbol.is_local && is_table_entry(symbol)) entries.insert(symbol.name);
  }
  return entries.empty()
             ? ""
             : fmt::format("{} {} {}", object.file_name(), object.records_hash, fmt::join(entries, " "));
}

// Once linked, `manx run` would refuse them. Left in their archive, they would leave no trace in the image.
void refuse_other_tests(const std::string& archive, const LinkLine& line, Recompiler& recompiler) {
  static constexpr std::pair<std::string_view, std::string_view> registrars[] = {
      {"GoogleTest", "_ZN7testing8internal23MakeAndRegisterTestInfo"},
      {"CppUTest", "_ZN13TestInstallerC"},
      {"doctest", "_ZN7doctest6detail7regTest"},
      {"Catch2", "_ZN5Catch7AutoRegC"},
      {"Boost.Test", "_ZN5boost9unit_test9ut_detail24auto_test_unit_registrarC"}};
  const auto may_have_tests = [](std::string_view member, std::string_view bytes) {
    return !member.empty() &&
           std::ranges::any_of(registrars, [&](const auto& any) { return has_text(bytes, any.second); });
  };
  for (const ObjectFile& member : read_objects(archive, may_have_tests)) {
    const ObjectFile code = recompiler.machine_code(member);
    for (const ObjectSymbol& symbol : code.symbols) {
      for (const auto& [framework, start] : registrars) {
        if (symbol.is_defined() || !symbol.name.starts_with(start)) continue;
        if (std::filesystem::is_regular_file(line.output())) std::filesystem::remove(line.output());
        throw InputError(
            {display_name(member)},
            fmt::format("this file has tests of {}, which would not run in a Manx image", framework),
            "move it to a library that this image does not link, or to a program of its own");
      }
    }
  }
}

}  // namespace

bool is_table_entry(const ObjectSymbol& symbol) {
  return symbol.is_defined() && (symbol.is_function || !symbol.is_weak) && is_table_symbol(symbol.name);
}

bool keep_archived_tests(LinkLine& line, Recompiler& recompiler) {
  const auto may_have_tests = [](std::string_view member, std::string_view bytes) {
    return !member.empty() && has_text(bytes, "manx_");
  };
  std::vector<std::pair<ObjectFile, bool>> members;
  bool is_whole = false;
  for (const std::string& word : line.arguments()) {
    if (word.starts_with("-Wl,") && word.ends_with("-whole-archive")) is_whole = !contains(word, "-no-");
    if (word.starts_with('-') || is_runtime_library(word)) continue;
    refuse_other_tests(word, line, recompiler);
    for (ObjectFile& member : read_objects(word, may_have_tests))
      members.emplace_back(std::move(member), is_whole);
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
