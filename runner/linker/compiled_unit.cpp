#include "linker/compiled_unit.hpp"

#include <dwarf.h>
#include <elfutils/libdwfl.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <filesystem>
#include <map>
#include <memory>
#include <span>

#include "elf/dwarf_entries.hpp"
#include "linker/compiler_command.hpp"
#include "linker/fake.hpp"
#include "support/error.hpp"
#include "support/text.hpp"
#include "system/files.hpp"

namespace manx::linking {
namespace {

std::string text_attribute(Dwarf_Die& die, unsigned name) {
  Dwarf_Attribute attribute;
  const char* text = dwarf_formstring(dwarf_attr_integrate(&die, name, &attribute));
  return text != nullptr ? text : "";
}

// The entry that stands in the function's namespace or class.
Dwarf_Off declaration_of(Dwarf_Die die) {
  constexpr int max_steps = 8;
  Dwarf_Attribute attribute;
  for (int step = 0; step != max_steps; ++step) {
    const bool has_earlier = dwarf_attr(&die, DW_AT_abstract_origin, &attribute) != nullptr ||
                             dwarf_attr(&die, DW_AT_specification, &attribute) != nullptr;
    if (!has_earlier || dwarf_formref_die(&attribute, &die) == nullptr) break;
  }
  return dwarf_dieoffset(&die);
}

std::string kind_of_value(Dwarf_Die owner) {
  Dwarf_Attribute attribute;
  Dwarf_Die type;
  if (dwarf_formref_die(dwarf_attr_integrate(&owner, DW_AT_type, &attribute), &type) == nullptr ||
      dwarf_peel_type(&type, &type) != 0)
    return "void";
  const int tag = dwarf_tag(&type);
  const Dwarf_Word size = dwarf::number_of(type, DW_AT_byte_size);
  if (tag == DW_TAG_pointer_type || tag == DW_TAG_reference_type || tag == DW_TAG_rvalue_reference_type)
    return "pointer";
  if (tag != DW_TAG_base_type && tag != DW_TAG_enumeration_type)
    return fmt::format("struct of {} bytes", size);
  return fmt::format("{}{}", dwarf::number_of(type, DW_AT_encoding) == DW_ATE_float ? "float" : "int",
                     8 * size);
}

std::string signature_of(Dwarf_Die function) {
  // An optimiser's copy may have fewer parameters.
  Dwarf_Attribute attribute;
  dwarf_formref_die(dwarf_attr(&function, DW_AT_abstract_origin, &attribute), &function);
  std::vector<std::string> parameters;
  dwarf::walk(function, [&](Dwarf_Die& die) {
    if (dwarf_tag(&die) == DW_TAG_formal_parameter) parameters.push_back(kind_of_value(die));
    if (dwarf_tag(&die) == DW_TAG_unspecified_parameters) parameters.emplace_back("...");
    return false;
  });
  return fmt::format("{}({})", kind_of_value(function), fmt::join(parameters, ", "));
}

class FunctionReader {
 public:
  explicit FunctionReader(Dwarf_Die& unit) { visit(unit, ""); }

  // Clang does so only when it optimises.
  [[nodiscard]] bool lists_calls() const { return lists_calls_; }

  std::vector<Definition> definitions(bool is_cpp) {
    std::vector<Definition> definitions;
    for (Dwarf_Die& die : definitions_) {
      Definition& definition = definitions.emplace_back();
      definition.is_local = dwarf_hasattr_integrate(&die, DW_AT_external) == 0;
      definition.is_inlined = dwarf_hasattr(&die, DW_AT_inline) != 0;
      definition.symbol = text_attribute(die, DW_AT_linkage_name);
      if (definition.symbol.empty()) definition.symbol = text_attribute(die, DW_AT_MIPS_linkage_name);
      const std::string name = text_attribute(die, DW_AT_name);
      definition.name = definition.symbol.starts_with("_Z") ? name_of_symbol(definition.symbol)
                                                            : scopes_[declaration_of(die)] + name;
      if (definition.symbol.empty() && !(is_cpp && definition.name != name)) definition.symbol = name;
      if (const char* file = dwarf_decl_file(&die)) definition.file = file;
      dwarf_decl_line(&die, &definition.line);
      if (definition.is_local) definition.signature = signature_of(die);
    }
    return definitions;
  }

 private:
  void visit(Dwarf_Die& parent, const std::string& scope) {
    Dwarf_Die die;
    for (int end = dwarf_child(&parent, &die); end == 0; end = dwarf_siblingof(&die, &die)) {
      const int tag = dwarf_tag(&die);
      if (tag == DW_TAG_subprogram) {
        scopes_[dwarf_dieoffset(&die)] = scope;
        if (dwarf_hasattr(&die, DW_AT_declaration) == 0) definitions_.push_back(die);
        lists_calls_ |= dwarf_hasattr(&die, DW_AT_call_all_calls) != 0 ||
                        dwarf_hasattr(&die, DW_AT_GNU_all_call_sites) != 0;
      } else if (dwarf_haschildren(&die) > 0) {
        const std::string name = text_attribute(die, DW_AT_name);
        visit(die, tag == DW_TAG_namespace && name.empty() ? scope : scope + name + "::");
      }
    }
  }

  std::map<Dwarf_Off, std::string> scopes_;
  std::vector<Dwarf_Die> definitions_;
  bool lists_calls_ = false;
};

int find_nothing(Dwfl_Module* /*module*/, void** /*user*/, const char* /*name*/, Dwarf_Addr /*base*/,
                 const char* /*file*/, const char* /*link*/, GElf_Word /*crc*/, char** /*found*/) {
  return -1;
}

void read_lines(Dwarf_Die& die, CompiledUnit& unit) {
  Dwarf_Lines* lines = nullptr;
  size_t count = 0;
  if (dwarf_getsrclines(&die, &lines, &count) != 0) count = 0;
  for (size_t index = 0; index != count; ++index) {
    int line = 0;
    int column = 0;
    dwarf_lineno(dwarf_onesrcline(lines, index), &line);
    dwarf_linecol(dwarf_onesrcline(lines, index), &column);
    unit.lines_hash =
        (unit.lines_hash * 8191 + static_cast<size_t>(line)) * 8191 + static_cast<size_t>(column);
  }
  Dwarf_Files* files = nullptr;
  const char* const* folders = nullptr;
  if (dwarf_getsrcfiles(&die, &files, &count) != 0 || dwarf_getsrcdirs(files, &folders, &count) != 0) return;
  for (const char* folder : std::span(folders, count)) {
    if (folder != nullptr) unit.header_folders.insert(folder);
  }
}

CompiledUnit read_unit(Dwarf_Die& die, const std::string& producer) {
  CompiledUnit unit{.source = text_attribute(die, DW_AT_name), .folder = text_attribute(die, DW_AT_comp_dir)};
  const int language = dwarf_srclang(&die);
  unit.is_cpp = language == DW_LANG_C_plus_plus || language == DW_LANG_C_plus_plus_11 ||
                language == DW_LANG_C_plus_plus_14;
  unit.is_from_clang = !producer.starts_with("GNU ");
  if (const size_t first = producer.find(" -"); first != npos) {
    // Only Clang escapes its words.
    const std::string_view text = std::string_view(producer).substr(first);
    const std::vector<std::string_view> plain = split(text, " ");
    unit.options =
        unit.is_from_clang ? words_of_command(text) : std::vector<std::string>(plain.begin(), plain.end());
  }
  FunctionReader functions(die);
  unit.definitions = functions.definitions(unit.is_cpp);
  unit.describes_functions = !unit.is_from_clang || dwarf_haschildren(&die) > 0;
  Dwarf_Half version = 0;
  dwarf_cu_info(die.cu, &version, nullptr, nullptr, nullptr, nullptr, nullptr, nullptr);
  if (!unit.options.empty()) {
    unit.is_optimised = options_optimise(unit.options);
  } else if (unit.is_from_clang && unit.describes_functions && version >= 4) {
    unit.is_optimised = functions.lists_calls();
  }
  read_lines(die, unit);
  return unit;
}

}  // namespace

std::string absolute_path(const CompiledUnit& unit, const Definition& definition) {
  return std::filesystem::path(unit.folder) / definition.file;
}

bool options_optimise(const std::vector<std::string>& options) {
  const auto level = std::find_if(options.rbegin(), options.rend(),
                                  [](const std::string& word) { return word.starts_with("-O"); });
  return level != options.rend() && *level != "-O0";
}

std::vector<CompiledUnit> read_units(const ObjectFile& object) {
  static const Dwfl_Callbacks callbacks{nullptr, find_nothing, dwfl_offline_section_address, nullptr};
  const std::unique_ptr<Dwfl, decltype(&dwfl_end)> session(dwfl_begin(&callbacks), dwfl_end);
  // The object may be a member of an archive. libdw closes the descriptor that it is given.
  Descriptor file = memory_file(object.bytes);
  if (!file) throw RigError("cannot copy an object into memory: " + system_reason(), "free some memory");
  dwfl_report_offline(session.get(), "object", "object", file.release());
  dwfl_report_end(session.get(), nullptr, nullptr);

  std::vector<CompiledUnit> units;
  size_t lto_lines_hash = 0;
  Dwarf_Addr bias = 0;
  for (Dwarf_Die* die = nullptr; (die = dwfl_nextcu(session.get(), die, &bias)) != nullptr;) {
    const std::string producer = text_attribute(*die, DW_AT_producer);
    if (producer.empty() || dwarf_srclang(die) == DW_LANG_Mips_Assembler) continue;
    // After link-time optimisation the code has a unit of its own, which refers to that of the source.
    if (producer.starts_with("GNU GIMPLE")) {
      lto_lines_hash = read_unit(*die, producer).lines_hash;
    } else {
      units.push_back(read_unit(*die, producer));
    }
  }
  for (CompiledUnit& unit : units) unit.lines_hash += lto_lines_hash;
  return units;
}

}  // namespace manx::linking
