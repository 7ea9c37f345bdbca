#include "image/other_frameworks.hpp"

#include <fmt/format.h>
#include <gelf.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <optional>
#include <set>
#include <span>
#include <string_view>
#include <vector>

#include "support/error.hpp"
#include "support/text.hpp"

namespace manx {
namespace {

struct FrameworkMark {
  std::string_view framework;
  std::string_view start;  // of a name in C, or of a mangled one after its _Z and any letters
};

constexpr FrameworkMark mangled_marks[] = {
    {"GoogleTest", "7testing8internal12AssertHelper"},
    {"GoogleTest", "7testing8internal23MakeAndRegisterTestInfo"},
    {"GoogleTest", "7testing8internal25UntypedFunctionMockerBase"},
    {"GoogleTest", "7testing8UnitTest11GetInstance"},
    {"CppUTest", "10UtestShell"},
    {"CppUTest", "13TestInstallerC"},
    {"CppUTest", "4mockRK12SimpleString"},
    {"doctest", "7doctest6detail"},
    {"Catch2", "5Catch16AssertionHandler"},
    {"Catch2", "5Catch7AutoReg"},
    {"Boost.Test", "5boost10test_tools9tt_detail"},
    {"Boost.Test", "5boost9unit_test9ut_detail"},
    {"Boost's lightweight_test", "5boost6detail12test_results"},
    {"CppUnit", "7CppUnit19TestFactoryRegistry"},
};

constexpr FrameworkMark plain_marks[] = {
    {"Unity", "UnityAssert"},
    {"Unity", "UnityFail"},
    {"Unity", "UnityDefaultTestRun"},
    {"CppUTest", "CHECK_C_LOCATION"},
    {"CppUTest", "CHECK_EQUAL_C_"},
    {"CppUTest", "FAIL_TEXT_C_LOCATION"},
    {"cmocka", "_cmocka_run_group_tests"},
    {"cmocka", "_assert_true"},
    {"cmocka", "_assert_int_"},
    {"cmocka", "_assert_uint_"},
    {"cmocka", "_assert_float_"},
    {"cmocka", "_assert_string_"},
    {"cmocka", "_assert_memory_"},
    {"cmocka", "_assert_in_"},
    {"cmocka", "_assert_not_in_"},
    {"cmocka", "_assert_return_code"},
    {"cmocka", "_will_return"},
    {"cmocka", "_expect_"},
    {"cmocka", "_check_expected"},
    {"Check", "_ck_assert_failed"},
    {"CUnit", "CU_assertImplementation"},
    {"Criterion", "criterion_send_assert"},
    {"Criterion", "criterion_internal_test_main"},
    {"greatest", "greatest_info"},
    {"Acutest", "acutest_check_"},
    {"utest.h", "utest_state"},
};

std::string_view framework_of_symbol(std::string_view symbol) {
  const bool is_mangled = symbol.starts_with("_Z");
  if (is_mangled)
    symbol = {std::ranges::find_if(symbol, [](char it) { return it >= '0' && it <= '9'; }), symbol.end()};
  if (symbol.empty()) return {};
  for (const FrameworkMark& mark : is_mangled ? std::span<const FrameworkMark>(mangled_marks) : plain_marks) {
    if (symbol[0] == mark.start[0] && symbol.starts_with(mark.start)) return mark.framework;
  }
  return {};
}

std::string advice_for(std::string_view framework) {
  if (framework == "Unity")
    return "build Unity's tests with Manx's own layer, as unity.md in the manual shows, and do not link "
           "unity.c";
  if (framework == "GoogleTest" || framework == "CppUTest") {
    return fmt::format("give manx_add_tests the option {}, or keep {} in a program of its own",
                       framework == "CppUTest" ? "CPPUTEST" : "GOOGLETEST", framework);
  }
  return fmt::format("use Manx's checks and fakes here, and keep {} in a program of its own", framework);
}

void refuse_other_framework(std::string_view framework, std::string_view symbol, const std::string& path) {
  throw InputError(
      {path},
      fmt::format("this has {0} in it ({1}). In a Manx image its failures would go unseen, and its tests "
                  "would not run",
                  framework, symbol),
      advice_for(framework));
}

void refuse_symbols(const ElfFile& image, const std::string& path, std::string_view driven) {
  bool has_unity_layer = false;
  std::string_view unity_symbol;
  // An undefined symbol counts too, since the framework may be a shared library.
  for (Elf_Scn* section = nullptr; (section = elf_nextscn(image.handle(), section)) != nullptr;) {
    GElf_Shdr about;
    if (gelf_getshdr(section, &about) == nullptr ||
        (about.sh_type != SHT_SYMTAB && about.sh_type != SHT_DYNSYM))
      continue;
    Elf_Data* data = elf_getdata(section, nullptr);
    GElf_Sym entry;
    for (int index = 0; gelf_getsym(data, index, &entry) != nullptr; ++index) {
      const char* text = elf_strptr(image.handle(), about.sh_link, entry.st_name);
      const std::string_view symbol = text != nullptr && GELF_ST_TYPE(entry.st_info) != STT_FILE ? text : "";
      if (symbol.starts_with("manx_")) {
        has_unity_layer |= symbol.starts_with("manx_unity_");
      } else if (const std::string_view framework = framework_of_symbol(symbol); framework == "Unity") {
        unity_symbol = symbol;
      } else if (!framework.empty() && framework != driven) {
        refuse_other_framework(framework, symbol, path);
      }
    }
  }
  // Manx's layer has functions of the same names.
  if (!unity_symbol.empty() && !has_unity_layer) refuse_other_framework("Unity", unity_symbol, path);
}

// Those that are found through its run path or LD_LIBRARY_PATH, or are named with a path.
std::vector<std::string> own_libraries_of(const ElfFile& file, const std::string& path) {
  const std::span<char> strings = file.section(".dynstr");
  const std::span<char> entries = file.word_bytes() == 8 ? file.section(".dynamic") : std::span<char>();
  const char* variable = std::getenv("LD_LIBRARY_PATH");
  std::string folders = variable != nullptr ? variable : "";
  std::vector<std::string_view> names;
  for (size_t at = 0; at + sizeof(Elf64_Dyn) <= entries.size(); at += sizeof(Elf64_Dyn)) {
    const auto tag = load<int64_t>({&entries[at], 8});
    std::string_view text(strings.data(), strings.size());
    text.remove_prefix(std::min(load<uint64_t>({&entries[at + 8], 8}), text.size()));
    text = text.substr(0, text.find('\0'));
    if (tag == DT_NEEDED) names.push_back(text);
    if (tag == DT_RUNPATH || tag == DT_RPATH) folders += ':' + std::string(text);
  }
  std::error_code missing;
  for (const std::string_view origin : {"$ORIGIN", "${ORIGIN}"}) {
    if (!contains(folders, origin)) continue;
    const std::string home = std::filesystem::canonical(path, missing).parent_path();
    for (size_t at = 0; (at = folders.find(origin, at)) != npos; at += home.size())
      folders.replace(at, origin.size(), home);
  }
  std::vector<std::string> libraries;
  for (const std::string_view name : names) {
    for (const std::filesystem::path folder :
         split(contains(name, "/") ? std::string_view(".") : folders, ":")) {
      if (!is_regular_file(folder / name, missing)) continue;
      libraries.push_back(std::filesystem::canonical(folder / name, missing));
      break;
    }
  }
  return libraries;
}

void refuse_in_libraries(const ElfFile& file, const std::string& path, std::string_view driven,
                         std::set<std::string>& seen) {
  for (const std::string& library : own_libraries_of(file, path)) {
    std::optional<ElfFile> contents;
    try {
      if (seen.insert(library).second) contents.emplace(library);
    } catch (const InputError&) {  // NOLINT(bugprone-empty-catch): the loader passes over such a file, or
                                   // reports it
    }
    if (!contents) continue;
    refuse_symbols(*contents, library, driven);
    refuse_in_libraries(*contents, library, driven, seen);
  }
}

}  // namespace

void refuse_other_frameworks(const ElfFile& image, const std::string& path, std::string_view driven) {
  refuse_symbols(image, path, driven);
  std::set<std::string> seen;
  refuse_in_libraries(image, path, driven, seen);
}

}  // namespace manx
