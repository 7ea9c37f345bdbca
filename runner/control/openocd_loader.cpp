#include "control/openocd_loader.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <fstream>
#include <iterator>

#include "control/control.hpp"

namespace manx {
namespace {

constexpr Duration flashing_limit = std::chrono::minutes(10);

AddressRange range_of(const Segment& segment) {
  return {segment.address, segment.address + segment.bytes.size()};
}

bool overlap(AddressRange one, AddressRange other) { return one.first < other.end && other.first < one.end; }

RigError not_held(const Image& image, Address address) {
  return {
      fmt::format("the chip does not hold {} after flashing: the part at {:#x} differs", image.path(),
                  address),
      R"(check that the image is linked for this chip, and that memory under [openocd] says "flash" or "ram" to match)"};
}

}  // namespace

void OpenOcdLoader::put_image_on_chip() {
  refuse_changed_image(image_);
  board_.openocd.loads_ram ? put_in_ram() : put_in_flash();
}

// Most reset-init handlers speed the clock up for flashing, and firmware expects the clock of a reset.
void OpenOcdLoader::reset() {
  if (ram_script_.empty()) {
    openocd_.must("reset the chip", "manx_reset halt");
  } else {
    // A test may have changed any of an image in RAM.
    openocd_.must("load the image", ram_script_ + image_.processor().openocd_entry(image_.elf()),
                  flashing_limit);
  }
}

void OpenOcdLoader::put_in_ram() {
  if (image_.processor().openocd_entry(image_.elf()).empty())
    throw RigError(image_.path() + " has no vector table to start from", "check its linker script");
  // OpenOCD would put its routines for loading and checking on top of the image.
  std::string load = "[target current] configure -work-area-size 0; ";
  std::vector<ExpectedBytes> parts;
  for (const Segment& segment : image_.elf().loaded_segments()) {
    load += fmt::format("load_image {}; ", file_words(segment.address, segment.bytes));
    parts.push_back({segment.address, {std::string(segment.bytes)}});
  }
  // External RAM is there only once the reset-init handler has run.
  openocd_.must("reset the chip", "manx_reset halt");
  const bool needs_init = !openocd_.try_to(load, flashing_limit) || first_difference(parts);
  ram_script_ = fmt::format("manx_reset {}; {}", needs_init ? "init" : "halt", load);
  if (!needs_init) return;
  openocd_.forget_messages();
  openocd_.must("load the image", ram_script_, flashing_limit);
  if (const auto address = first_difference(parts)) throw not_held(image_, *address);
}

void OpenOcdLoader::put_in_flash() {
  openocd_.must("reset the chip", "manx_reset init");
  std::vector<Sector> sectors = flash_sectors();
  std::vector<Segment> segments = image_.elf().loaded_segments();
  // A section of variables that lacks NOLOAD has bytes in the file, which no flasher can write.
  std::erase_if(segments, [&](const Segment& segment) {
    return segment.is_writable && std::ranges::none_of(sectors, [&](const Sector& sector) {
             return sector.range.holds(segment.address);
           });
  });
  std::vector<ExpectedBytes> parts = expected_memory(segments, image_.elf(), board_);
  if (!first_difference(parts)) return;
  if (!board_.may_flash) throw stale_firmware(image_);
  if (sectors.empty()) throw openocd_.failure("flash the image, since it knows of no flash on the chip");

  openocd_.forget_messages();
  std::erase_if(sectors, [&](const Sector& sector) {
    return std::ranges::none_of(segments,
                                [&](const Segment& part) { return overlap(range_of(part), sector.range); });
  });
  std::ranges::move(flash(segments, sectors), std::back_inserter(parts));
  if (const auto address = first_difference(parts)) throw not_held(image_, *address);
}

std::vector<OpenOcdLoader::Sector> OpenOcdLoader::flash_sectors() {
  const std::vector<uint32_t> numbers = numbers_in(openocd_.try_to("manx_flash_sectors").value_or(""));
  std::vector<Sector> sectors;
  for (std::span rest(numbers); rest.size() >= 5; rest = rest.subspan(5)) {
    const Address first = Address{rest[1]} + rest[2];
    sectors.push_back({rest[0], rest[1], {first, first + rest[3]}, static_cast<char>(rest[4])});
  }
  std::ranges::stable_sort(sectors, {}, [](const Sector& sector) { return sector.range.first; });
  return sectors;
}

std::string OpenOcdLoader::read(const Sector& sector, AddressRange range) {
  openocd_.must("read the flash",
                fmt::format("flash read_bank {} {} {} {}", sector.bank, tcl_word(folder_.path() + "/read"),
                            range.first - sector.bank_address, range.end - range.first),
                flashing_limit);
  std::string bytes = folder_.read("read");
  if (bytes.size() != range.end - range.first) throw openocd_.failure("read the flash");
  return bytes;
}

// What lies in front of an image starts it. Between the erase and the write, a pulled cable would destroy
// that.
void OpenOcdLoader::refuse_shared_start(const Sector& sector, Address start) {
  if (board_.openocd.rewrites_first_sector || start <= sector.range.first) return;
  if (read(sector, {sector.range.first, start}).find_first_not_of(sector.erased) == std::string::npos) return;
  throw RigError(
      fmt::format(
          "{} starts at {:#x}, in a flash sector that holds something else from {:#x}, such as a boot "
          "loader; nothing was erased",
          image_.path(), start, sector.range.first),
      fmt::format("link the image at {:#x}, or set rewrite_first_sector = true under [openocd] to have those "
                  "bytes erased and written back",
                  sector.range.end));
}

std::vector<ExpectedBytes> OpenOcdLoader::flash(std::span<const Segment> segments,
                                                std::span<const Sector> sectors) {
  struct Write {
    Address address;
    std::string bytes;
    bool is_shared;
  };
  std::vector<Write> writes;
  std::vector<ExpectedBytes> kept;
  for (const Sector& sector : sectors) {
    // Blank bytes at either end stay unwritten, since flash with ECC can be written only once.
    Write write{sector.range.first, "", false};
    const auto keep_up_to = [&](Address end) {
      const Address first = write.address + write.bytes.size();
      if (first >= end) return;
      std::string bytes = read(sector, {first, end});
      if (end == sector.range.end) bytes.erase(bytes.find_last_not_of(sector.erased) + 1);
      if (bytes.find_first_not_of(sector.erased) != std::string::npos) {
        write.is_shared = true;
        kept.push_back({first, {bytes}});
      } else if (write.bytes.empty()) {
        write.address = end;
        return;
      }
      write.bytes += bytes;
    };
    for (const Segment& segment : segments) {
      if (!overlap(range_of(segment), sector.range)) continue;
      if (writes.empty() && write.bytes.empty()) refuse_shared_start(sector, segment.address);
      keep_up_to(segment.address);
      const Address next = std::min(write.address + write.bytes.size(), range_of(segment).end);
      write.bytes += segment.bytes.substr(next - segment.address, sector.range.end - next);
    }
    keep_up_to(sector.range.end);
    // A shared sector is written by itself, so that it is blank for the shortest time.
    const bool continues = !writes.empty() && !writes.back().is_shared && !write.is_shared &&
                           writes.back().address + writes.back().bytes.size() == write.address;
    if (continues) writes.back().bytes += write.bytes;
    if (!continues) writes.push_back(std::move(write));
  }
  for (const Write& write : writes)
    openocd_.must("flash the image", "flash write_image erase " + file_words(write.address, write.bytes),
                  flashing_limit);
  return kept;
}

std::optional<Address> OpenOcdLoader::first_difference(std::span<const ExpectedBytes> parts) {
  for (const ExpectedBytes& part : parts) {
    const auto is_held = [&](const std::string& form) {
      return openocd_.try_to("verify_image_checksum " + file_words(part.address, form), flashing_limit)
          .has_value();
    };
    if (std::ranges::none_of(part.forms, is_held)) return part.address;
  }
  return std::nullopt;
}

std::string OpenOcdLoader::file_words(Address address, std::string_view bytes) {
  const std::string path = fmt::format("{}/{}", folder_.path(), ++file_count_);
  if (!(std::ofstream(path, std::ios::binary) << bytes << std::flush))
    throw RigError(fmt::format("cannot write {}: {}", path, system_reason()),
                   "set TMPDIR to a folder that has room");
  return fmt::format("{} {:#x} bin", tcl_word(path), address);
}

}  // namespace manx
