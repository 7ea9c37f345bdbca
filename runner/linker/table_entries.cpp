#include "linker/table_entries.hpp"

#include <gelf.h>

#include <algorithm>
#include <map>
#include <memory>
#include <string_view>
#include <utility>

#include "elf/records.hpp"
#include "support/text.hpp"

namespace manx::linking {
namespace {

constexpr size_t word_bytes = 4;

// Each place is an offset in the object's bytes.
struct Relocation {
  size_t place = 0;
  size_t target = 0;
};

// By the place of the word that each changes.
std::multimap<size_t, Relocation> relocations_of(Elf* elf, std::string_view bytes, Elf_Scn* records) {
  const auto header_of = [&](size_t index) {
    GElf_Shdr header{};
    gelf_getshdr(elf_getscn(elf, index), &header);
    return header;
  };
  const auto from = [&](size_t place) { return bytes.substr(std::min(place, bytes.size())); };
  std::multimap<size_t, Relocation> relocations;
  for (Elf_Scn* section = nullptr; (section = elf_nextscn(elf, section)) != nullptr;) {
    const GElf_Shdr table = header_of(elf_ndxscn(section));
    if ((table.sh_type != SHT_REL && table.sh_type != SHT_RELA) || table.sh_entsize == 0) continue;
    const GElf_Shdr changed = header_of(table.sh_info);
    if ((changed.sh_flags & SHF_ALLOC) == 0 && table.sh_info != elf_ndxscn(records)) continue;
    const size_t symbols = header_of(table.sh_link).sh_offset;
    const size_t end = std::min<size_t>(table.sh_offset + table.sh_size, bytes.size());
    for (size_t place = table.sh_offset; place + sizeof(Elf32_Rel) <= end; place += table.sh_entsize) {
      const auto entry = load<Elf32_Rela>(from(place));
      const auto symbol = load<Elf32_Sym>(from(symbols + ELF32_R_SYM(entry.r_info) * sizeof(Elf32_Sym)));
      const size_t word = changed.sh_offset + entry.r_offset;
      const uint32_t addend =
          table.sh_type == SHT_RELA ? static_cast<uint32_t>(entry.r_addend) : load<uint32_t>(from(word));
      relocations.insert({word, {place, header_of(symbol.st_shndx).sh_offset + symbol.st_value + addend}});
    }
  }
  return relocations;
}

}  // namespace

std::vector<TableEntry> table_entries(std::string object) {
  elf_version(EV_CURRENT);
  const std::unique_ptr<Elf, decltype(&elf_end)> elf(elf_memory(object.data(), object.size()), elf_end);
  size_t names = 0;
  std::vector<TableEntry> entries;
  if (gelf_getclass(elf.get()) != ELFCLASS32 || elf_getshdrstrndx(elf.get(), &names) != 0) return entries;
  for (Elf_Scn* section = nullptr; (section = elf_nextscn(elf.get(), section)) != nullptr;) {
    GElf_Shdr header{};
    const char* name =
        gelf_getshdr(section, &header) ? elf_strptr(elf.get(), names, header.sh_name) : nullptr;
    // The entries of a compressed section stay in every part.
    if (name == nullptr || name != std::string_view(MANX_SECTION_RECORDS) ||
        (header.sh_flags & SHF_COMPRESSED) != 0 || header.sh_offset + header.sh_size > object.size())
      continue;
    const auto relocations = relocations_of(elf.get(), object, section);
    read_records({object.data() + header.sh_offset, header.sh_size}, word_bytes, [&](const Record& record) {
      constexpr std::string_view kinds =
          MANX_RECORD_TEST MANX_RECORD_MANUAL_TEST MANX_RECORD_TEST_WITH MANX_RECORD_STEP MANX_RECORD_CASE;
      // A record's address and number stand just before its name.
      const auto address =
          relocations.find(static_cast<size_t>(record.name.data() - object.data()) - 2 * word_bytes);
      if (kinds.find(record.kind) == npos || address == relocations.end() ||
          address->second.target + word_bytes > object.size())
        return;
      TableEntry entry{record.kind,   std::string(record.name), std::string(record.file),
                       record.number, std::string(record.text), address->second.target};
      const auto [first, end] = relocations.equal_range(entry.word);
      for (auto next = first; next != end; ++next) entry.relocations.push_back(next->second.place);
      entries.push_back(std::move(entry));
    });
  }
  return entries;
}

void cut_entry(std::string& object, const TableEntry& entry, uint32_t value) {
  object.replace(entry.word, word_bytes, manx::bytes_of(value));
  // On every processor the type 0 does nothing, and the symbol 0 is none.
  for (const size_t place : entry.relocations)
    object.replace(place + offsetof(Elf32_Rel, r_info), word_bytes, word_bytes, '\0');
}

}  // namespace manx::linking
