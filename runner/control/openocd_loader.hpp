// openocd_loader.hpp: puts an image into a chip's flash or RAM through OpenOCD, and resets the chip to run
// it.
//
// OpenOCD is never given the ELF file. It would write whole segments, which may begin with the file's header
// on top of a boot loader, and erase whatever shares a sector with them.
#pragma once
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "board/expected_memory.hpp"
#include "control/openocd.hpp"
#include "system/temporary_folder.hpp"

namespace manx {

// Any call may throw RigError.
class OpenOcdLoader {
 public:
  OpenOcdLoader(OpenOcd& openocd, const Image& image, const Board& board)
      : openocd_(openocd), image_(image), board_(board) {}

  // Does not flash a chip that holds the image already.
  void put_image_on_chip();

  // Leaves the core halted at the start of the firmware.
  void reset();

 private:
  struct Sector {
    uint32_t bank = 0;
    Address bank_address = 0;
    AddressRange range;
    char erased = '\xff';
  };

  void put_in_ram();
  void put_in_flash();
  std::vector<Sector> flash_sectors();
  std::string read(const Sector& sector, AddressRange range);
  // Returns the bytes of others that it had to erase and write back.
  std::vector<ExpectedBytes> flash(std::span<const Segment> segments, std::span<const Sector> sectors);
  void refuse_shared_start(const Sector& sector, Address start);
  std::optional<Address> first_difference(std::span<const ExpectedBytes> parts);
  // The arguments with which OpenOCD's commands take `bytes` for `address`.
  std::string file_words(Address address, std::string_view bytes);

  OpenOcd& openocd_;
  const Image& image_;
  const Board& board_;
  TemporaryFolder folder_;
  unsigned file_count_ = 0;
  std::string ram_script_;  // resets the chip and loads it
};

}  // namespace manx
