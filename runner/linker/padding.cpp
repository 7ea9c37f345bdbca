#include "linker/padding.hpp"

#include <gelf.h>

#include <algorithm>
#include <cstdint>
#include <filesystem>
#include <optional>

#include "elf/mock_types.hpp"
#include "support/error.hpp"
#include "system/files.hpp"

namespace manx::linking {
namespace {

std::optional<uint64_t> file_offset(const ElfFile& elf, Address address, uint64_t size) {
  GElf_Shdr header;
  for (Elf_Scn* section = nullptr; (section = elf_nextscn(elf.handle(), section)) != nullptr;) {
    if (gelf_getshdr(section, &header) != nullptr && header.sh_type == SHT_PROGBITS &&
        (header.sh_flags & SHF_ALLOC) != 0 && address >= header.sh_addr &&
        address + size <= header.sh_addr + header.sh_size)
      return header.sh_offset + (address - header.sh_addr);
  }
  return std::nullopt;
}

}  // namespace

bool compares_structs(const LinkLine& line) {
  // Manx's own object defines both, and a test only uses the first.
  const auto uses_rule = [](auto /*member*/, std::string_view bytes) {
    return has_text(bytes, "manx_match_struct") && !has_text(bytes, "manx_mock_send_report");
  };
  return std::ranges::any_of(
      line.inputs(), [&](const std::string& input) { return !read_objects(input, uses_rule).empty(); });
}

void mark_padding(const std::string& image) {
  const ElfFile elf(image);
  if (!elf.address_of("manx_match_struct") && !elf.address_of("manx_match_struct_array")) return;
  const MockTypes types(elf);
  const Descriptor file = open_to_patch(image);
  for (const Address rule : types.rules()) {
    const std::optional<RuleType> found = types.type_of_rule(rule);
    if (!found || found->padding_bytes == 0 || found->padding_bytes != found->type.size) continue;
    const std::optional<uint64_t> offset =
        file_offset(elf, rule + found->padding_offset, found->padding_bytes);
    if (!offset || write_at(file, *offset, padding_of(found->type))) continue;
    const std::string reason = system_reason();
    std::filesystem::remove(image);
    throw RigError("cannot write " + image + ": " + reason, "make room on its disk, and link again");
  }
}

}  // namespace manx::linking
