#include "elf/elf_file.hpp"

#include <gelf.h>

#include <utility>
#include "support/error.hpp"
#include "support/sha256.hpp"

namespace manx {
namespace {

std::span<char> contents(Elf_Scn* section) {
  const Elf_Data* data = elf_getdata(section, nullptr);
  if (data == nullptr || data->d_buf == nullptr) return {};
  return {static_cast<char*>(data->d_buf), data->d_size};
}

}  // namespace

ElfFile::ElfFile(const std::string& path) : path_(path), file_(open_to_read(path)) {
  const std::optional<FileStatus> status = file_ ? status_of(file_) : std::nullopt;
  if (!status)
    throw InputError({path}, "cannot read the image: " + system_reason(), "check its path, or build it");
  status_ = *status;

  elf_version(EV_CURRENT);
  if (status_.is_regular) elf_.reset(elf_begin(file_.get(), ELF_C_READ_MMAP_PRIVATE, nullptr));
  GElf_Ehdr header;
  size_t names = 0;
  if (gelf_getehdr(handle(), &header) == nullptr || (header.e_type != ET_EXEC && header.e_type != ET_DYN)) {
    throw InputError(
        {path},
        status_.is_folder ? "this is a folder, and not a linked ELF file" : "this is not a linked ELF file",
        "give the program that manx_add_tests builds, not a source, object, .bin or .hex file");
  }
  if (header.e_ident[EI_DATA] != ELFDATA2LSB) {
    throw InputError({path}, "the image is big-endian", "build it little-endian");
  }
  word_bytes_ = header.e_ident[EI_CLASS] == ELFCLASS64 ? 8 : 4;
  machine_ = header.e_machine;

  elf_getshdrstrndx(handle(), &names);
  for (Elf_Scn* section = nullptr; (section = elf_nextscn(handle(), section)) != nullptr;) {
    GElf_Shdr about;
    const char* name = gelf_getshdr(section, &about) ? elf_strptr(handle(), names, about.sh_name) : nullptr;
    if (name == nullptr) continue;
    // picolibc marks its vector table as writable, though it lies in flash.
    if (std::string_view(name) == ".init") about.sh_flags &= ~uint64_t{SHF_WRITE};
    sections_.push_back({section,
                         name,
                         {about.sh_addr, about.sh_addr + about.sh_size},
                         about.sh_flags,
                         about.sh_type,
                         about.sh_offset});
  }
  if (sections_.empty())
    throw InputError({path}, "the file is cut short or damaged", "build or copy it again");
}

// The mapped bytes will not do, since sections may have been changed in memory.
std::string ElfFile::sha256() const {
  constexpr size_t piece_bytes = size_t{64} << 10;
  std::string piece;
  uint64_t offset = 0;
  return sha256_of_pieces([&]() -> std::string_view {
    offset += piece.size();
    return piece = read_at(file_, offset, piece_bytes);
  });
}

// Of all the processors, only ARM's ELF files put a flag into the addresses of functions.
Address ElfFile::code_address(Address pointer) const {
  return machine_ == EM_ARM ? pointer & ~Address{1} : pointer;
}

bool ElfFile::is_current(const std::string& path) const {
  const std::optional<FileStatus> now = status_of(path);
  return now && now->inode == status_.inode && now->modified_ns == status_.modified_ns;
}

bool ElfFile::is_older_than(const std::string& path) const {
  const std::optional<FileStatus> other = status_of(path);
  return !other || !other->is_regular || other->modified_ns > status_.modified_ns;
}

std::span<char> ElfFile::section(std::string_view name) const {
  const auto found = std::ranges::find(sections_, name, &Section::name);
  if (found == sections_.end()) return {};
  if ((found->flags & SHF_COMPRESSED) != 0) elf_compress(found->handle, 0, 0);
  return contents(found->handle);
}

const ElfFile::Section* ElfFile::loaded_section_at(Address address) const {
  const auto found = std::ranges::find_if(sections_, [&](const Section& section) {
    return (section.flags & SHF_ALLOC) != 0 && section.type != SHT_NOBITS && section.range.holds(address);
  });
  return found == sections_.end() ? nullptr : &*found;
}

std::string_view ElfFile::bytes_from(Address address) const {
  const Section* section = loaded_section_at(address);
  if (section == nullptr) return {};
  const std::span<char> bytes = contents(section->handle);
  return std::string_view(bytes.data(), bytes.size())
      .substr(std::min(address - section->range.first, bytes.size()));
}

bool ElfFile::is_code(Address address) const {
  const Section* section = loaded_section_at(address);
  return section != nullptr && (section->flags & SHF_EXECINSTR) != 0;
}

std::vector<AddressRange> ElfFile::writable_ranges() const {
  std::vector<AddressRange> ranges;
  for (const Section& section : sections_) {
    const bool is_ram = (section.flags & (SHF_ALLOC | SHF_WRITE | SHF_EXECINSTR)) == (SHF_ALLOC | SHF_WRITE);
    if (is_ram && (section.type == SHT_NOBITS || section.type == SHT_PROGBITS))
      ranges.push_back(section.range);
  }
  return ranges;
}

std::vector<Segment> ElfFile::loaded_segments() const {
  size_t size = 0;
  const char* start = elf_rawfile(handle(), &size);
  const std::string_view file(start, size);
  std::vector<Segment> segments;
  GElf_Phdr header;
  // Section by section, since a loader may fill the gaps in a segment as it likes.
  for (int index = 0; gelf_getphdr(handle(), index, &header) != nullptr; ++index) {
    if (header.p_type != PT_LOAD) continue;
    for (const Section& section : sections_) {
      // By its place in the file, since overlays share their addresses.
      const uint64_t offset = section.offset - header.p_offset;
      const std::string_view bytes =
          file.substr(std::min<uint64_t>(section.offset, size), section.range.end - section.range.first);
      if ((section.flags & SHF_ALLOC) == 0 || section.type == SHT_NOBITS || offset >= header.p_filesz ||
          bytes.empty())
        continue;
      const bool is_writable =
          (section.flags & (SHF_WRITE | SHF_EXECINSTR)) == SHF_WRITE && header.p_paddr == header.p_vaddr;
      segments.push_back({header.p_paddr + offset, bytes, is_writable});
    }
  }
  std::ranges::sort(segments, {}, &Segment::address);
  return segments;
}

std::vector<Segment> ElfFile::constant_segments() const {
  std::vector<Segment> segments = loaded_segments();
  std::erase_if(segments, [](const Segment& segment) { return segment.is_writable; });
  return segments;
}

void ElfFile::read_symbols() const {
  if (std::exchange(symbols_read_, true)) return;
  const auto table = std::ranges::find(sections_, uint32_t{SHT_SYMTAB}, &Section::type);
  GElf_Shdr about;
  if (table == sections_.end() || gelf_getshdr(table->handle, &about) == nullptr) return;
  Elf_Data* data = elf_getdata(table->handle, nullptr);
  GElf_Sym symbol;
  for (int index = 0; gelf_getsym(data, index, &symbol) != nullptr; ++index) {
    const char* name = elf_strptr(handle(), about.sh_link, symbol.st_name);
    if (name == nullptr || symbol.st_shndx == SHN_UNDEF) continue;
    if (GELF_ST_TYPE(symbol.st_info) == STT_FUNC) {
      functions_.push_back({name, code_address(symbol.st_value), symbol.st_size});
    } else if (GELF_ST_BIND(symbol.st_info) != STB_LOCAL) {
      other_symbols_.push_back({name, symbol.st_value, symbol.st_size});
    }
  }
  std::ranges::sort(functions_, {},
                    [](const Symbol& function) { return std::pair(function.address, function.size); });
}

std::optional<Address> ElfFile::address_of(std::string_view symbol) const {
  read_symbols();
  for (const std::vector<Symbol>* symbols : {&other_symbols_, &functions_}) {
    const auto found = std::ranges::find(*symbols, symbol, &Symbol::name);
    if (found != symbols->end()) return found->address;
  }
  return std::nullopt;
}

std::optional<AddressRange> ElfFile::range_of(std::string_view section_or_variable) const {
  const auto section = std::ranges::find(sections_, section_or_variable, &Section::name);
  if (section != sections_.end() && (section->flags & SHF_ALLOC) != 0) return section->range;
  read_symbols();
  const auto symbol = std::ranges::find(other_symbols_, section_or_variable, &Symbol::name);
  if (symbol == other_symbols_.end()) return std::nullopt;
  return AddressRange{symbol->address, symbol->address + symbol->size};
}

const std::vector<Symbol>& ElfFile::functions() const {
  read_symbols();
  return functions_;
}

std::span<const Symbol> ElfFile::functions_starting_at(Address address) const {
  read_symbols();
  return {std::ranges::lower_bound(functions_, address, {}, &Symbol::address),
          std::ranges::upper_bound(functions_, address, {}, &Symbol::address)};
}

const Symbol* ElfFile::function_at(Address address) const {
  read_symbols();
  const auto after = std::ranges::upper_bound(functions_, address, {}, &Symbol::address);
  if (after == functions_.begin() || !is_code(address)) return nullptr;
  const Symbol& function = *std::prev(after);
  return function.size == 0 || address < function.address + function.size ? &function : nullptr;
}

}  // namespace manx
