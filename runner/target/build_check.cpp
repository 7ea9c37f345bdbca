#include "target/build_check.hpp"

#include <fmt/format.h>
#include <algorithm>
#include "wire/crc.hpp"

namespace manx {
namespace {

// A board may guard null with its MPU. An ARM7's loader patches the vectors, and its chip may remap them.
Address first_comparable_address(const Image& image) {
  return image.elf().address_of("manx_null_guard_bytes").value_or(image.processor() == "arm7" ? 32 : 0);
}

}  // namespace

RigError stale_firmware(const Image& image) {
  return {fmt::format("the board is not running {}: its firmware is stale, or another build", image.path()),
          "flash that file, or pass the file that is on the board"};
}

void check_build(const Image& image, Link& link, Address load_offset) {
  if (image.elf().is_arm() && load_offset != 0) throw stale_firmware(image);
  const Address first = first_comparable_address(image);
  for (const Segment& segment : image.elf().constant_segments()) {
    const size_t skipped = std::min(first - std::min(first, segment.address), segment.bytes.size());
    const std::string_view bytes = segment.bytes.substr(skipped);
    if (bytes.empty()) continue;
    const std::optional<uint32_t> digest =
        link.digest_memory(segment.address + skipped + load_offset, bytes.size());
    if (!digest) {
      throw RigError(
          fmt::format("the board did not prove that it runs {}: it gave no checksum of address {:#x}",
                      image.path(), segment.address + skipped),
          "flash that file, and check the cable");
    }
    if (digest != crc_of(wire::Command<uint32_t>::crc_seed, bytes)) throw stale_firmware(image);
  }
}

}  // namespace manx
