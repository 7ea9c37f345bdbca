#include "board/expected_memory.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <numeric>
#include <optional>
#include <set>

namespace manx {
namespace {

constexpr size_t summed_vector_bytes = 32;
constexpr AddressRange kinetis_field{0x400, 0x410};

std::string_view bytes_in(const Segment& segment, AddressRange range) {
  const Address end = segment.address + segment.bytes.size();
  const Address first = std::clamp(range.first, segment.address, end);
  return segment.bytes.substr(first - segment.address, std::clamp(range.end, first, end) - first);
}

// An LPC starts an image only if its first eight words sum to 0. Flashers see to that in word 7, or on an
// ARM7 in word 5.
void add_lpc_forms(ExpectedBytes& vectors) {
  for (const size_t spare : {7U, 5U}) {
    auto words = load<std::array<uint32_t, 8>>(vectors.forms.front());
    words[spare] -= std::accumulate(words.begin(), words.end(), uint32_t{0});
    vectors.forms.emplace_back(bytes_of(words));
  }
}

// No backdoor key, no protection, and FSEC says "not secured".
bool is_kinetis_field(std::string_view bytes) {
  return bytes.size() == 16 && bytes.find_first_not_of('\xff') == 12 && (bytes[12] & 3) == 2;
}

// Flashers write a field of their own, so that an image cannot lock the chip by mistake.
void add_kinetis_form(ExpectedBytes& field) { field.forms.emplace_back(16, '\xff')[12] = '\xfe'; }

// A name that the image lacks leaves nothing out, since one board serves many images.
std::vector<AddressRange> patched_ranges(std::span<const Segment> segments, const ElfFile& elf,
                                         const Board& board) {
  std::vector<AddressRange> ranges;
  for (const PatchedRange& patched : board.patched) {
    const std::optional<AddressRange> range =
        patched.addresses ? patched.addresses : elf.range_of(patched.name);
    if (!range) continue;
    std::string bytes;
    for (const Segment& segment : segments) bytes += bytes_in(segment, *range);
    if (bytes.find_first_not_of('\0') != bytes.npos && bytes.find_first_not_of('\xff') != bytes.npos) {
      throw InputError(
          {elf.path()},
          fmt::format("the patched range {} is not blank in the image, so stale firmware could hide in it",
                      patched.name),
          "name only the bytes that the tool writes, and fill them all with 0x00 or all with 0xff");
    }
    ranges.push_back(*range);
  }
  return ranges;
}

}  // namespace

std::vector<ExpectedBytes> expected_memory(std::span<const Segment> segments, const ElfFile& elf,
                                           const Board& board, Address first) {
  std::vector<AddressRange> left_out = patched_ranges(segments, elf, board);
  left_out.push_back({0, first});
  std::vector<ExpectedBytes> parts;
  for (const Segment& segment : segments) {
    const AddressRange whole{segment.address, segment.address + segment.bytes.size()};
    const bool has_vectors = &segment == &segments.front();
    const bool has_field = is_kinetis_field(bytes_in(segment, kinetis_field));
    std::set<Address> edges{whole.first};
    if (has_vectors) edges.insert(whole.first + summed_vector_bytes);
    if (has_field) edges.insert({kinetis_field.first, kinetis_field.end});
    for (const AddressRange& range : left_out) edges.insert({range.first, range.end});
    edges.insert(whole.end);
    for (auto edge = edges.find(whole.first); *edge != whole.end; ++edge) {
      if (std::ranges::any_of(left_out, [&](const AddressRange& range) { return range.holds(*edge); }))
        continue;
      ExpectedBytes part{*edge, {std::string(bytes_in(segment, {*edge, *std::next(edge)}))}};
      if (has_vectors && *edge == whole.first && part.size() == summed_vector_bytes) add_lpc_forms(part);
      if (has_field && *edge == kinetis_field.first && is_kinetis_field(part.forms[0]))
        add_kinetis_form(part);
      parts.push_back(std::move(part));
    }
  }
  return parts;
}

}  // namespace manx
