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

bool are_in_one_memory(Address one, Address other) {
  constexpr Address max_memory_bytes = 16 << 20;
  return std::max(one, other) - std::min(one, other) < max_memory_bytes;
}

bool is_far_from_variables(const ElfFile& elf, Address address) {
  const std::optional<AddressRange> data = elf.range_of(".data");
  const std::optional<AddressRange> bss = elf.range_of(".bss");
  const auto is_near = [&](const std::optional<AddressRange>& range) {
    return range && are_in_one_memory(range->first, address);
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

// The other writable sections that lie in the flash of the code. Only the user knows which the firmware
// rewrites.
std::vector<Segment> settings_segments(const Image& image, const Board& board,
                                       const std::vector<Segment>& unchanging) {
  const ElfFile& elf = image.elf();
  std::vector<Segment> segments = elf.loaded_segments();
  std::erase_if(segments, [&](const Segment& segment) {
    const auto names_it = [&](const PatchedRange& patched) {
      const std::optional<AddressRange> range =
          patched.addresses ? patched.addresses : elf.range_of(patched.name);
      return range && range->first < segment.address + segment.bytes.size() && segment.address < range->end;
    };
    return std::ranges::count(unchanging, segment.address, &Segment::address) != 0 ||
           !are_in_one_memory(segment.address, image.anchor()) ||
           !is_far_from_variables(elf, segment.address) || std::ranges::any_of(board.patched, names_it);
  });
  return segments;
}

std::optional<Address> first_differing_part(const Image& image, const Board& board, Target& target,
                                            Address load_offset, const std::vector<Segment>& segments) {
  for (const ExpectedBytes& part :
       expected_memory(segments, image.elf(), board, first_comparable_address(image))) {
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
    if (std::ranges::none_of(part.forms, is_held)) return part.address;
  }
  return std::nullopt;
}

}  // namespace

void check_build(const Image& image, const Board& board, Target& target, Address load_offset) {
  if (!image.processor().is_host && load_offset != 0) throw stale_firmware(image);
  const std::vector<Segment> unchanging = unchanging_segments(image);
  if (first_differing_part(image, board, target, load_offset, unchanging)) throw stale_firmware(image);

  const bool was_loaded =
      board.launcher != Board::Launcher::serial || (board.may_flash && !board.flash_command.empty());
  if (was_loaded || image.processor().is_host) return;
  if (const auto address =
          first_differing_part(image, board, target, 0, settings_segments(image, board, unchanging))) {
    throw RigError(
        fmt::format("the board's flash at {:#x} differs from {}, so its firmware is stale or has rewritten "
                    "that section",
                    *address, image.path()),
        "flash that file, or name a section that the firmware rewrites under patched in board.toml");
  }
}

}  // namespace manx
