#include "target/build_check.hpp"

#include <fmt/format.h>
#include <algorithm>
#include "wire/crc.hpp"

namespace manx {
namespace {

// A board may guard null with its MPU.
Address first_comparable_address(const Image& image) {
  return image.elf().address_of("manx_null_guard_bytes").value_or(image.processor().patched_bytes);
}

}  // namespace

void check_build(const Image& image, Target& target, Address load_offset) {
  if (!image.processor().is_host && load_offset != 0) throw stale_firmware(image);
  const Address first = first_comparable_address(image);
  for (const Segment& segment : image.elf().constant_segments()) {
    const size_t skipped = std::min(first - std::min(first, segment.address), segment.bytes.size());
    const std::string_view bytes = segment.bytes.substr(skipped);
    if (bytes.empty()) continue;
    const std::optional<uint32_t> digest =
        query_crc(target, image.elf().word_bytes(), segment.address + skipped + load_offset, bytes.size());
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
