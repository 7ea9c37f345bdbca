#include "target/build_check.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <utility>
#include <vector>
#include "board/expected_memory.hpp"
#include "wire/crc.hpp"

namespace manx {
namespace {

// To read under a null guard costs a fault and a restart. Under Manx's own lies only a copy of the vectors.
Address first_compared_address(const Image& image, bool was_loaded) {
  const std::optional<Address> guard = image.elf().address_of("manx_null_guard_bytes");
  return guard && (was_loaded || image.elf().range_of(".boot_vectors")) ? *guard
                                                                        : image.processor().patched_bytes;
}

Address distance_between(Address one, Address other) { return std::max(one, other) - std::min(one, other); }

// A linker script does not say which memory is flash. Some chips have theirs close to the RAM.
bool lies_with_variables(const Image& image, Address address) {
  constexpr Address max_memory_bytes = 16 << 20;
  const Address reach = std::min(max_memory_bytes, distance_between(address, image.anchor()));
  const std::optional<AddressRange> data = image.elf().range_of(".data");
  const std::optional<AddressRange> bss = image.elf().range_of(".bss");
  const auto is_near = [&](const std::optional<AddressRange>& range) {
    return range && distance_between(std::clamp(address, range->first, range->end), address) < reach;
  };
  return (!data && !bss) || is_near(data) || is_near(bss);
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
    if (!segment.is_writable || is_table || (follows_closely && !lies_with_variables(image, segment.address)))
      kept.push_back(segment);
  }
  return kept;
}

// The other writable sections that may lie in a flash. Only the user knows which the firmware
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
           lies_with_variables(image, segment.address) || std::ranges::any_of(board.patched, names_it);
  });
  return segments;
}

class MemoryComparison {
 public:
  MemoryComparison(const Image& image, const Board& board, Target& target, Address load_offset, Address first)
      : image_(image), board_(board), target_(target), load_offset_(load_offset), first_(first) {}

  // `advice` is for a part that the board cannot read.
  std::optional<Address> first_differing_part(const std::vector<Segment>& segments, std::string_view advice) {
    for (const ExpectedBytes& part : expected_memory(segments, image_.elf(), board_, first_)) {
      const std::optional<uint32_t> digest = crc_on_board(part);
      if (!digest) {
        throw RigError(
            fmt::format("the board did not prove that it runs {}: it gave no checksum of address {:#x}",
                        image_.path(), part.address),
            advice);
      }
      const auto is_held = [&](const std::string& form) {
        return digest == crc_of(wire::Command<uint32_t>::crc_seed, form);
      };
      if (std::ranges::none_of(part.forms, is_held)) return part.address;
    }
    return std::nullopt;
  }

  [[nodiscard]] AfterCheck outcome() const {
    return has_faulted_ ? AfterCheck::needs_restart : AfterCheck::is_ready;
  }

 private:
  // The fault handler runs with the MPU off, and so can read what that guards.
  std::optional<uint32_t> crc_on_board(const ExpectedBytes& part) {
    const CrcAnswer answer =
        query_crc(target_, image_.elf().word_bytes(), part.address + load_offset_, part.size());
    return answer.has_faulted && !std::exchange(has_faulted_, true) ? crc_on_board(part) : answer.crc;
  }

  const Image& image_;
  const Board& board_;
  Target& target_;
  Address load_offset_;
  Address first_;
  bool has_faulted_ = false;
};

}  // namespace

AfterCheck check_build(const Image& image, const Board& board, Target& target, Address load_offset) {
  if (!image.processor().is_host && load_offset != 0) throw stale_firmware(image);
  const bool was_loaded =
      board.launcher != Board::Launcher::serial || (board.may_flash && !board.flash_command.empty());
  MemoryComparison comparison(image, board, target, load_offset, first_compared_address(image, was_loaded));
  const std::vector<Segment> unchanging = unchanging_segments(image);
  if (comparison.first_differing_part(unchanging, "flash that file, and check the cable"))
    throw stale_firmware(image);

  if (was_loaded || image.processor().is_host) return comparison.outcome();
  constexpr std::string_view advice =
      "flash that file, or name a section that is RAM, or that the firmware rewrites, under patched in "
      "board.toml";
  if (const auto address =
          comparison.first_differing_part(settings_segments(image, board, unchanging), advice)) {
    throw RigError(
        fmt::format("the board's flash at {:#x} differs from {}, so its firmware is stale or has rewritten "
                    "that section",
                    *address, image.path()),
        advice);
  }
  return comparison.outcome();
}

}  // namespace manx
