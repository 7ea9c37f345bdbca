#include "target/build_check.hpp"

#include <fmt/format.h>
#include <algorithm>
#include "board/expected_memory.hpp"
#include "wire/crc.hpp"

namespace manx {
namespace {

// A board may guard null with its MPU.
Address first_comparable_address(const Image& image) {
  return image.elf().address_of("manx_null_guard_bytes").value_or(image.processor().patched_bytes);
}

}  // namespace

void check_build(const Image& image, const Board& board, Target& target, Address load_offset) {
  if (!image.processor().is_host && load_offset != 0) throw stale_firmware(image);
  for (const ExpectedBytes& part : expected_memory(image.elf().constant_segments(), image.elf(), board,
                                                   first_comparable_address(image))) {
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
