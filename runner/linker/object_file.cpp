#include "linker/object_file.hpp"

#include <gelf.h>

#include <manx/detail/records.h>
#include <algorithm>
#include <cstring>
#include <filesystem>
#include <map>
#include <memory>

#include "linker/link_words.hpp"
#include "processor/family.hpp"
#include "support/text.hpp"
#include "system/files.hpp"

namespace manx::linking {
namespace {

using ElfHandle = std::unique_ptr<Elf, decltype(&elf_end)>;

struct Section {
  Elf_Scn* handle = nullptr;
  GElf_Shdr header{};
  std::string_view name;
};

std::string_view string_at(Elf* elf, size_t section, size_t offset) {
  const char* text = elf_strptr(elf, section, offset);
  return text != nullptr ? text : "";
}

std::vector<Section> sections_of(Elf* elf) {
  size_t names = 0;
  elf_getshdrstrndx(elf, &names);
  std::vector<Section> sections(1);
  for (Elf_Scn* handle = nullptr; (handle = elf_nextscn(elf, handle)) != nullptr;) {
    Section& section = sections.emplace_back(Section{handle});
    gelf_getshdr(handle, &section.header);
    section.name = string_at(elf, names, section.header.sh_name);
  }
  return sections;
}

// Data symbols by their section and offset.
using DataSymbols = std::map<std::pair<size_t, uint64_t>, size_t>;

DataSymbols read_symbols(Elf* elf, const std::vector<Section>& sections, const Section& table,
                         ObjectFile& object) {
  DataSymbols data_symbols;
  Elf_Data* data = elf_getdata(table.handle, nullptr);
  const auto extension = std::ranges::find_if(
      sections, [](const Section& section) { return section.header.sh_type == SHT_SYMTAB_SHNDX; });
  Elf_Data* extended = extension != sections.end() ? elf_getdata(extension->handle, nullptr) : nullptr;
  GElf_Sym entry;
  Elf32_Word wide_index = 0;
  for (int index = 0; gelf_getsymshndx(data, extended, index, &entry, &wide_index) != nullptr; ++index) {
    const size_t home = entry.st_shndx == SHN_XINDEX ? wide_index : entry.st_shndx;
    const bool has_section = home != 0 && home < sections.size();
    const bool is_inline = has_section && (sections[home].header.sh_flags & SHF_GROUP) != 0;
    const ObjectSymbol& symbol = object.symbols.emplace_back(
        ObjectSymbol{.name = std::string(string_at(elf, table.header.sh_link, entry.st_name)),
                     .section = std::string(has_section ? sections[home].name
                                            : home != 0 ? "*"
                                                        : ""),
                     .value = entry.st_value,
                     .size = entry.st_size,
                     .is_local = GELF_ST_BIND(entry.st_info) == STB_LOCAL,
                     .is_weak = GELF_ST_BIND(entry.st_info) == STB_WEAK && !is_inline,
                     .is_inline = is_inline,
                     .is_function = GELF_ST_TYPE(entry.st_info) == STT_FUNC});
    if (symbol.is_local) continue;
    object.globals.emplace(symbol.name, index);
    if (GELF_ST_TYPE(entry.st_info) == STT_OBJECT)
      data_symbols.emplace(std::pair(home, entry.st_value), index);
  }
  return data_symbols;
}

void read_references(const Section& table, const Section& from, const DataSymbols& data_symbols,
                     ObjectFile& object) {
  if ((from.header.sh_flags & SHF_ALLOC) == 0 || is_unwind_section(from.name)) return;
  Elf_Data* data = elf_getdata(table.handle, nullptr);
  GElf_Rela with_addend;
  GElf_Rel entry;
  for (int index = 0;; ++index) {
    if (gelf_getrela(data, index, &with_addend) != nullptr) {
      entry = {with_addend.r_offset, with_addend.r_info};
    } else if (gelf_getrel(data, index, &entry) == nullptr) {
      return;
    }
    if (GELF_R_SYM(entry.r_info) >= object.symbols.size()) continue;
    ObjectSymbol& target = object.symbols[GELF_R_SYM(entry.r_info)];
    const bool is_code = (from.header.sh_flags & SHF_EXECINSTR) != 0;
    target.uses_by_code += is_code ? 1 : 0;
    target.uses_by_data += is_code ? 0 : 1;
    if (const auto owner = data_symbols.find({table.header.sh_info, entry.r_offset});
        owner != data_symbols.end())
      object.symbols[owner->second].points_to = target.name;
  }
}

std::string_view bytes_of(const Section& section) {
  if ((section.header.sh_flags & SHF_COMPRESSED) != 0) elf_compress(section.handle, 0, 0);
  const Elf_Data* data = elf_getdata(section.handle, nullptr);
  if (data == nullptr || data->d_buf == nullptr) return {};
  return {static_cast<const char*>(data->d_buf), data->d_size};
}

void read_contents(const Section& section, ObjectFile& object) {
  constexpr std::string_view end_of_string("\0", 1);
  if (section.name == ".comment") {
    for (const std::string_view text : split(bytes_of(section), end_of_string)) object.compiler = text;
  } else if (section.name == MANX_SECTION_FAKES) {
    for (const std::string_view text : split(bytes_of(section), end_of_string))
      object.notes.emplace_back(text);
  } else if (section.name == MANX_SECTION_RECORDS) {
    // Its sentences and file names, without the addresses.
    for (const std::string_view text : split(bytes_of(section), end_of_string))
      object.records_hash += text.size() > sizeof(uint64_t) ? std::hash<std::string_view>()(text) : 0;
  } else if ((section.header.sh_flags & SHF_ALLOC) != 0 && object.kind == ObjectFile::Kind::object) {
    object.loaded_hash += std::hash<std::string_view>()(bytes_of(section)) + section.header.sh_size;
  }
}

void read_elf(Elf* elf, ObjectFile& object) {
  GElf_Ehdr header{};
  gelf_getehdr(elf, &header);
  const std::vector<Section> sections = sections_of(elf);
  if (std::ranges::any_of(sections, [](const Section& any) { return any.name.starts_with(".gnu.lto_"); })) {
    object.kind = ObjectFile::Kind::intermediate;
    return;
  }
  if (header.e_type != ET_REL) object.kind = ObjectFile::Kind::shared;
  const auto table = std::ranges::find_if(sections, [&](const Section& section) {
    return section.header.sh_type == (header.e_type == ET_REL ? SHT_SYMTAB : SHT_DYNSYM);
  });
  if (table == sections.end()) return;
  const DataSymbols data_symbols = read_symbols(elf, sections, *table, object);
  for (const Section& section : sections) {
    read_contents(section, object);
    const bool has_references = section.header.sh_type == SHT_REL || section.header.sh_type == SHT_RELA;
    if (header.e_type == ET_REL && has_references && section.header.sh_info < sections.size())
      read_references(section, sections[section.header.sh_info], data_symbols, object);
  }
}

void add_object(Elf* elf, ObjectFile object, const MemberFilter& wanted, std::vector<ObjectFile>& objects) {
  size_t size = 0;
  const char* first = elf_rawfile(elf, &size);
  const std::string_view bytes(first, first != nullptr ? size : 0);
  const bool is_bitcode = bytes.starts_with("BC\xc0\xde");
  if ((elf_kind(elf) != ELF_K_ELF && !is_bitcode) || !wanted(object.member, bytes)) return;
  object.bytes = bytes;
  if (is_bitcode) {
    object.kind = ObjectFile::Kind::intermediate;
  } else {
    read_elf(elf, object);
  }
  objects.push_back(std::move(object));
}

}  // namespace

const ObjectSymbol* ObjectFile::global(const std::string& name) const {
  const auto found = globals.find(name);
  return found != globals.end() ? &symbols[found->second] : nullptr;
}

bool ObjectFile::defines(const std::string& name) const {
  const ObjectSymbol* symbol = global(name);
  return symbol != nullptr && symbol->is_defined();
}

bool ObjectFile::uses(const std::string& name) const {
  const ObjectSymbol* symbol = global(name);
  return symbol != nullptr && symbol->uses_by_code + symbol->uses_by_data != 0;
}

std::string ObjectFile::source_name() const {
  const auto found = std::ranges::find_if(symbols, [](const ObjectSymbol& symbol) {
    return symbol.section == "*" && is_source_file(symbol.name);
  });
  return found != symbols.end() ? found->name : "";
}

std::string ObjectFile::file_name() const {
  return std::filesystem::path(member.empty() ? path : member).filename();
}

bool has_text(std::string_view bytes, std::string_view text) {
  return memmem(bytes.data(), bytes.size(), text.data(), text.size()) != nullptr;
}

std::vector<ObjectFile> read_objects(const std::string& path) {
  return read_objects(path, [](auto... /*any*/) { return true; });
}

std::vector<ObjectFile> read_objects(const std::string& path, const MemberFilter& wanted) {
  std::vector<ObjectFile> objects;
  std::error_code missing;
  if (!std::filesystem::is_regular_file(path, missing)) return objects;
  elf_version(EV_CURRENT);
  const Descriptor file = open_to_read(path);
  const ElfHandle whole(elf_begin(file.get(), ELF_C_READ_MMAP_PRIVATE, nullptr), elf_end);
  if (elf_kind(whole.get()) != ELF_K_AR) {
    add_object(whole.get(), {path}, wanted, objects);
    return objects;
  }
  std::map<std::string, int> seen;
  for (Elf_Cmd command = ELF_C_READ_MMAP_PRIVATE;;) {
    const ElfHandle member(elf_begin(file.get(), command, whole.get()), elf_end);
    const Elf_Arhdr* header = elf_getarhdr(member.get());
    if (header == nullptr) return objects;
    add_object(member.get(), {path, header->ar_name, ++seen[header->ar_name]}, wanted, objects);
    command = elf_next(member.get());
  }
}

}  // namespace manx::linking
