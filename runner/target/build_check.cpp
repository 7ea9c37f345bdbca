#include "target/build_check.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <vector>
#include "board/expected_memory.hpp"
#include "wire/crc.hpp"

namespace manx {
namespace {

// A board may guard null with its MPU.
Address first_comparable_address(const Image& image) {
  return image.elf().address_of("manx_null_guard_bytes").value_or(image.processor().patched_bytes);
}

bool is_far_from_variables(const ElfFile& elf, Address address) {
  constexpr Address max_ram_bytes = 16 << 20;
  const std::optional<AddressRange> data = elf.range_of(".data");
  const std::optional<AddressRange> bss = elf.range_of(".bss");
  const auto is_near = [&](const std::optional<AddressRange>& range) {
    return range && std::max(range->first, address) - std::min(range->first, address) < max_ram_bytes;
  };
  return (data || bss) && !is_near(data) && !is_near(bss);
}

// A section may be marked writable and yet never change: a table of constructors, or whatever follows the
// code in flash so closely that it shares a sector. One that lies apart may be RAM, or a page of settings.
std::vector<Segment> unchanging_segments(const Image& image) {
  constexpr Address max_padding = 8;
  const ElfFile& elf = image.elf();
  if (image.processor().is_host) return elf.constant_segments();
  const std::vector<AddressRange> variables = elf.writable_ranges();
  std::vector<Segment> kept;
  for (const Segment& segment : elf.loaded_segments()) {
    const bool is_table = std::ranges::count(variables, segment.address, &AddressRange::first) == 0;
    const bool follows_closely =
        !kept.empty() && segment.address - kept.back().address < kept.back().bytes.size() + max_padding;
    if (!segment.is_writable || is_table || (follows_closely && is_far_from_variables(elf, segment.address)))
      kept.push_back(segment);
  }
  return kept;
}

}  // namespace

void check_build(const Image& image, const Board& board, Target& target, Address load_offset) {
  if (!image.processor().is_host && load_offset != 0) throw stale_firmware(image);
  for (const ExpectedBytes& part :
       expected_memory(unchanging_segments(image), image.elf(), board, first_comparable_address(image))) {
    const std::optional<uint32_t> digest =
        query_crc(target, image.elf().word_bytes(), part.address + load_offset, part.size());
    if (!digest) {
      throw RigError(
          fmt::format("the board did not prove that it runs {}: it gave no checksum of address {:#x}",
                      image.path(), part.address),
          "flash that file, and check the cable");
    }
    const auto is_held = [&](const std::string& form) {
      return digest == crc_of(wire::Command<uint32_t>::crc_seed, form);
    };
    if (std::ranges::none_of(part.forms, is_held)) throw stale_firmware(image);
  }
}

}  // namespace manx
