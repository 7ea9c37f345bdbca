#include "frameworks/unity/compiled_file.hpp"

#include <dwarf.h>
#include <elfutils/libdwfl.h>
#include <gelf.h>

#include <manx/detail/records.h>
#include <algorithm>
#include <filesystem>
#include <iterator>
#include <memory>
#include <set>
#include <unordered_map>

#include "elf/debug_info.hpp"
#include "support/error.hpp"
#include "support/text.hpp"
#include "system/files.hpp"

namespace manx::unity {
namespace {

int find_no_debug_file(Dwfl_Module* /*module*/, void** /*user*/, const char* /*name*/, Dwarf_Addr /*base*/,
                       const char* /*file*/, const char* /*link*/, GElf_Word /*crc*/, char** /*found*/) {
  return -1;
}

// An object's debug information can be read only after relocation, which libdwfl does to a file.
class RelocatedObject {
 public:
  explicit RelocatedObject(std::string_view bytes) {
    static const Dwfl_Callbacks callbacks{nullptr, find_no_debug_file, dwfl_offline_section_address, nullptr};
    Descriptor file = memory_file(bytes);
    if (!file) throw RigError("cannot copy an object file into memory: " + system_reason(), "build again");
    session_.reset(dwfl_begin(&callbacks));
    module_ = dwfl_report_offline(session_.get(), "object", "object", file.release());
    dwfl_report_end(session_.get(), nullptr, nullptr);
  }

  [[nodiscard]] Dwfl_Module* module() const { return module_; }

  // The contents of all sections of this name.
  [[nodiscard]] std::string sections(std::string_view wanted) const {
    Dwarf_Addr bias = 0;
    Elf* elf = dwfl_module_getelf(module_, &bias);
    size_t names = 0;
    elf_getshdrstrndx(elf, &names);
    std::string bytes;
    for (Elf_Scn* section = nullptr; (section = elf_nextscn(elf, section)) != nullptr;) {
      GElf_Shdr header;
      const char* name = gelf_getshdr(section, &header) ? elf_strptr(elf, names, header.sh_name) : nullptr;
      if (name == nullptr || name != wanted) continue;
      if ((header.sh_flags & SHF_COMPRESSED) != 0) elf_compress(section, 0, 0);
      if (const Elf_Data* data = elf_getdata(section, nullptr); data != nullptr && data->d_buf != nullptr)
        bytes.append(static_cast<const char*>(data->d_buf), data->d_size);
    }
    return bytes;
  }

 private:
  std::unique_ptr<Dwfl, decltype(&dwfl_end)> session_{nullptr, dwfl_end};
  Dwfl_Module* module_ = nullptr;
};

std::string attribute_text(Dwarf_Die& die, unsigned name) {
  Dwarf_Attribute attribute;
  const char* text = dwarf_formstring(dwarf_attr_integrate(&die, name, &attribute));
  return text != nullptr ? text : "";
}

std::string path_from(Dwarf_Die& unit, const std::string& file) {
  return (std::filesystem::path(attribute_text(unit, DW_AT_comp_dir)) / file).lexically_normal();
}

// dwarf_decl_file takes file 0 for none, though in DWARF 5 it is the source itself.
std::string defining_file(Dwarf_Die& unit, Dwarf_Die& function) {
  Dwarf_Attribute attribute;
  Dwarf_Word index = 0;
  Dwarf_Files* files = nullptr;
  dwarf_formudata(dwarf_attr_integrate(&function, DW_AT_decl_file, &attribute), &index);
  dwarf_getsrcfiles(&unit, &files, nullptr);
  const char* name = index != 0 ? dwarf_filesrc(files, index, nullptr, nullptr) : nullptr;
  return path_from(unit, name != nullptr ? name : attribute_text(unit, DW_AT_name));
}

bool has_parameter(Dwarf_Die& function) {
  Dwarf_Die child;
  for (int end = dwarf_child(&function, &child); end == 0; end = dwarf_siblingof(&child, &child)) {
    if (dwarf_tag(&child) == DW_TAG_formal_parameter) return true;
  }
  return false;
}

using FunctionsByName = std::unordered_multimap<std::string, CompiledFunction*>;

auto functions_of(Dwarf_Die& die, const FunctionsByName& functions) {
  const std::string symbol = attribute_text(die, DW_AT_linkage_name);
  return functions.equal_range(symbol.empty() ? attribute_text(die, DW_AT_name) : symbol);
}

void note_inlined(Dwarf_Die& scope, const std::string& host, const FunctionsByName& functions) {
  Dwarf_Die die;
  for (int end = dwarf_child(&scope, &die); end == 0; end = dwarf_siblingof(&die, &die)) {
    if (dwarf_tag(&die) == DW_TAG_inlined_subroutine) {
      for (auto [found, last] = functions_of(die, functions); found != last; ++found)
        found->second->hosts.insert(host);
    }
    note_inlined(die, host, functions);
  }
}

// A function may have several entries: a declaration, an inlined form and a definition.
void describe(Dwarf_Die& unit, Dwarf_Die& die, bool is_in_class, const FunctionsByName& functions) {
  const auto [first, last] = functions_of(die, functions);
  note_inlined(die, std::distance(first, last) == 1 ? first->second->symbol : "", functions);
  for (auto found = first; found != last; ++found) {
    CompiledFunction& function = *found->second;
    function.is_member |= is_in_class;
    if (dwarf_hasattr(&die, DW_AT_declaration) != 0) continue;
    function.file = defining_file(unit, die);
    dwarf_decl_line(&die, &function.line);
    function.returns_value |= dwarf_hasattr_integrate(&die, DW_AT_type) != 0;
    function.has_parameters |= has_parameter(die);
    function.was_inlined |= dwarf_hasattr(&die, DW_AT_inline) != 0;
  }
}

void describe_all(Dwarf_Die& unit, Dwarf_Die& scope, const FunctionsByName& functions) {
  const bool is_class = dwarf_tag(&scope) != DW_TAG_namespace && dwarf_tag(&scope) != DW_TAG_compile_unit;
  Dwarf_Die die;
  for (int end = dwarf_child(&scope, &die); end == 0; end = dwarf_siblingof(&die, &die)) {
    const int tag = dwarf_tag(&die);
    if (tag == DW_TAG_subprogram) describe(unit, die, is_class, functions);
    if (tag == DW_TAG_namespace || tag == DW_TAG_class_type || tag == DW_TAG_structure_type)
      describe_all(unit, die, functions);
  }
}

std::string file_name_of(const std::string& path) { return std::filesystem::path(path).filename(); }

std::string_view without_scope(std::string_view name) { return name.substr(name.rfind(':') + 1); }

// A module is an included source that has no assertion, and offers more than tests.
void mark_included_modules(CompiledFile& file, std::string_view sites) {
  std::set<std::string> modules;
  const std::string own_name = file_name_of(file.source);
  for (CompiledFunction& function : file.functions) {
    const std::string name = file_name_of(function.file);
    function.is_included = name != own_name;
    const bool is_source = name.ends_with(".c") || name.ends_with(".cpp") || name.ends_with(".cc");
    const bool is_fixture = function.name == "setUp" || function.name == "tearDown";
    if (function.is_included && is_source && !function.is_static && !function.has_test_name() && !is_fixture)
      modules.insert(function.file);
  }
  std::erase_if(modules, [&](const std::string& path) {
    const std::string name = file_name_of(path) + '\0';
    // A site's file follows its counter, whose last byte is 0.
    return contains(sites, '/' + name) || contains(sites, '\0' + name);
  });
  for (CompiledFunction& function : file.functions) function.is_under_test = modules.contains(function.file);
}

}  // namespace

std::vector<CompiledRow> rows_in(std::string_view section) {
  const auto next = [&] {
    std::string text(section.substr(0, section.find('\0')));
    section.remove_prefix(std::min(text.size() + 1, section.size()));
    return text;
  };
  std::vector<CompiledRow> rows;
  while (!section.empty()) rows.push_back({next(), next(), next()});
  return rows;
}

bool CompiledFunction::has_test_name() const {
  const std::string_view own = without_scope(name);
  return !is_member && std::ranges::all_of(own, is_word_byte) &&
         (own.starts_with("test") || own.starts_with("spec") || own.starts_with("should"));
}

std::string name_of_symbol(std::string_view symbol) {
  std::string name = demangle(std::string(symbol.substr(0, symbol.find('.'))));
  constexpr std::string_view anonymous = "(anonymous namespace)::";
  for (size_t at = 0; (at = name.find(anonymous)) != npos;) name.erase(at, anonymous.size());
  return name.substr(0, name.find('('));
}

bool includes_unity(const linking::ObjectFile& object) {
  return std::ranges::any_of(object.symbols, [](const linking::ObjectSymbol& symbol) {
    return symbol.name == header_mark || (symbol.name == "Unity" && !symbol.is_defined()) ||
           symbol.name.starts_with("manx_unity_") || is_stopping_check(symbol.name);
  });
}

bool is_stopping_check(std::string_view symbol) {
  return symbol.starts_with("manx_") && symbol.ends_with("_or_stop");
}

bool runs_a_test(std::string_view symbol) {
  return symbol == "manx_unity_run_keyed" || symbol == "UnityDefaultTestRun" || symbol == "UnityConcludeTest";
}

size_t size_of_symbol(const linking::ObjectFile& object, std::string_view name) {
  if (object.kind != linking::ObjectFile::Kind::object) return 0;
  const RelocatedObject relocated(object.bytes);
  for (int index = dwfl_module_getsymtab(relocated.module()); --index > 0;) {
    GElf_Sym symbol;
    const char* found = dwfl_module_getsym(relocated.module(), index, &symbol, nullptr);
    if (found != nullptr && found == name) return symbol.st_size;
  }
  return 0;
}

CompiledFile read_compiled_file(const linking::ObjectFile& object) {
  CompiledFile file;
  for (const linking::ObjectSymbol& symbol : object.symbols) {
    if (symbol.is_function && symbol.is_defined() && !contains(symbol.name, "."))
      file.functions.push_back({.symbol = symbol.name,
                                .name = name_of_symbol(symbol.name),
                                .is_static = symbol.is_local,
                                .index = static_cast<size_t>(&symbol - object.symbols.data())});
  }
  if (object.kind != linking::ObjectFile::Kind::object) return file;

  FunctionsByName functions;
  for (CompiledFunction& function : file.functions) {
    functions.emplace(function.symbol, &function);
    // GCC gives a static C++ function no linkage name.
    if (function.is_static && function.symbol != function.name)
      functions.emplace(without_scope(function.name), &function);
  }
  const RelocatedObject relocated(object.bytes);
  Dwarf_Addr bias = 0;
  for (Dwarf_Die* unit = nullptr; (unit = dwfl_module_nextcu(relocated.module(), unit, &bias)) != nullptr;) {
    file.source = path_from(*unit, attribute_text(*unit, DW_AT_name));
    file.is_from_clang = contains(attribute_text(*unit, DW_AT_producer), "clang");
    describe_all(*unit, *unit, functions);
  }
  // An alias, or a function in assembly, has no entry.
  for (CompiledFunction& function : file.functions) {
    if (function.file.empty()) function.file = file.source;
  }
  mark_included_modules(file, relocated.sections(MANX_SECTION_SITES));
  file.runs = runs_in(relocated.sections(runs_section));
  file.rows = rows_in(relocated.sections(rows_section));
  return file;
}

}  // namespace manx::unity
