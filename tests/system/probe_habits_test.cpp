// What real chips, flashers and probes do, on the simulated boards and through the real OpenOCD.
#include <fmt/format.h>

#include <cstdint>

#include "elf/elf_file.hpp"
#include "tests/support/flashed_board.hpp"
#include "tests/support/report.hpp"

using namespace tests;

namespace {

const Words fresh_on_uart{"--uart", SerialCable::port, "-t", "board.starts_fresh"};
const std::string speeds_clock_up =
    R"("-c", "lm3s.cpu configure -event reset-init {mww 0x40000000 64000000}",)";
const std::string in_ram = "memory = 'ram'\n";

std::string m3_image(const std::string& name) { return firmware(name, jtag_build("cortex-m3")); }

// 32 KiB with no blank byte, which start the image whose vectors are at `address`.
std::string flash_with_boot_loader(uint32_t address) {
  // ldr r0, =address; ldr r1, =VTOR; str r0, [r1]; ldr r1, [r0]; mov sp, r1; ldr r0, [r0, #4]; bx r0
  const uint32_t words[] = {0x20002000, 9,          0x49044803, 0x68016008,
                            0x6840468d, 0xbf004700, address,    0xe000ed08};
  std::string flash(manx::bytes_of(words));
  while (flash.size() < 32768) flash += static_cast<char>(flash.size() % 101);
  write_file("flash.bin", flash);
  return flash;
}

void check_only_sections_changed(const std::string& image, std::string expected) {
  const manx::ElfFile elf(image);
  for (const manx::Segment& part : elf.loaded_segments())
    expected.replace(part.address, part.bytes.size(), part.bytes);
  const std::string flash = file_text("flash.bin");
  REQUIRE_EQ(flash.size(), expected.size());
  CHECK_MEM(flash.data(), expected.data(), flash.size());
}

}  // namespace

TEST(probe_habits, firmware_starts_on_the_clock_of_a_reset) {
  const std::string image = m3_image("core");
  const Scratch scratch;
  const JtagBoard board = flashed_board("cortex-m3", image);
  CHECK_EQ(manx_run(jtag_board_with(speeds_clock_up) + Words{image, "-t", "clock.*"}).verdicts(), "pass");
}

TEST(probe_habits, flashing_changes_nothing_around_the_image, "@flags") {
  const std::string image = m3_image("behind_loader");
  // The linker has put the ELF header into the first segment.
  REQUIRE(has(squeeze(must_run({"arm-none-eabi-readelf", "-l", image})), "LOAD 0x000000 0x00000000"));
  const Scratch scratch;
  const std::string before = flash_with_boot_loader(0x2800);
  const JtagBoard board("cortex-m3");
  CHECK_EQ(manx_run(fresh_on_uart + Words{image}).verdicts(), "pass");
  check_only_sections_changed(image, before);
}

TEST(probe_habits, a_boot_loaders_sector_is_erased_only_by_consent, "@flags") {
  const std::string image = m3_image("in_loaders_sector");
  const Scratch scratch;
  const std::string before = flash_with_boot_loader(0x2900);
  const JtagBoard board("cortex-m3");
  const Report refused = manx_run(fresh_on_uart + Words{image});
  CHECK_EQ(refused.status, 3);
  CHECK(has(refused.output, "link the image at 0x2c00"));
  CHECK(file_text("flash.bin") == before);
  CHECK_EQ(
      manx_run(fresh_on_uart + jtag_board_with("", "rewrite_first_sector = true") + Words{image}).verdicts(),
      "pass");
  check_only_sections_changed(image, before);
}

TEST(probe_habits, a_flasher_may_patch_the_image_and_stale_firmware_is_still_refused, "@flags") {
  const std::string image = m3_image("patched");
  const std::string older = m3_image("patched_older");
  const Scratch scratch;
  const auto run_with = [](const std::string& elf, const std::string& patched, const std::string& link) {
    const Words options = jtag_board_with("");
    write_file("board.toml", fmt::format("patched = [{}]\n{}", patched, file_text("board.toml")));
    return manx_run(options + Words{elf, link, SerialCable::port, "--no-flash"});
  };
  {
    const Scratch inner;
    write_file("flash.bin", "");
    const JtagBoard board("cortex-m3", {"patches"});
    REQUIRE_EQ(manx_run({image, "--uart", SerialCable::port}).verdicts(), "pass");
    write_file(scratch.path() / "flash.bin", file_text("flash.bin"));
  }
  // A signing tool fills in its own word.
  const manx::Address crc = manx::ElfFile(image).address_of("image_crc").value();
  write_file("flash.bin", file_text("flash.bin").replace(crc, 4, "sign"));
  const JtagBoard board("cortex-m3");
  for (const char* link : {"--uart", "--port"}) {
    CHECK_EQ(run_with(image, "'image_crc', 'of_another_image'", link).verdicts(), "pass");
    CHECK(has(run_with(image, "", link).output, "its firmware is stale"));
    CHECK(has(run_with(older, "'image_crc'", link).output, "its firmware is stale"));
    for (const char* too_much : {"'image_crc', 'version'", "'0..0x40000'"}) {
      const Report report = run_with(older, too_much, link);
      CHECK(has(report.output, "is not blank in the image"));
      CHECK_NE(report.status, 0);
    }
    CHECK_EQ(run_with(image, fmt::format("'{:#x}..{:#x}'", crc, crc + 4), link).verdicts(), "pass");
  }
  CHECK(has(run_with(image, "'0x20..4'", "--port").output, "board.toml:1: error: '0x20..4' is not a range"));
}

// The image also has a boot header, and its stack below its variables.
TEST(probe_habits, an_image_in_ram_shares_it_with_a_work_area, "@flags") {
  const std::string image = m3_image("in_ram");
  const Scratch scratch;
  const JtagBoard board("cortex-m3");
  const std::string work_area =
      R"("-c", "lm3s.cpu configure -work-area-phys 0x20004000 -work-area-size 0x1000",)";
  const Report report =
      manx_run(jtag_board_with(speeds_clock_up + work_area, in_ram) +
               Words{image, "--list", write_file("list", "clock.*\nboard.faults\nboard.hangs")});
  REQUIRE(has(report.verdicts() + report.output, "pass fault timeout"));
  CHECK_EQ(report["board.faults"].backtrace.at(0).text, "crash");
  CHECK_EQ(report["board.faults"].backtrace.at(1).text, "board.faults");
  CHECK_EQ(report["board.hangs"].backtrace.at(1).text, "board.hangs");
}

// OpenOCD also spells the status register as its later versions do.
TEST(probe_habits, external_ram_gets_its_reset_init_handler, "@flags") {
  const std::string image = m3_image("in_ram");
  const Scratch scratch;
  const JtagBoard board("cortex-m3", {"sdram"});
  const std::string later_version = R"("-c", """init; rename set_reg older_set_reg
    proc set_reg {values} { older_set_reg [string map {xPSR unknown xpsr xPSR} $values] }""",)";
  const Words options = jtag_board_with(speeds_clock_up + later_version, in_ram);
  CHECK_EQ(manx_run(options + Words{image, "-t", "board.starts_fresh"}).verdicts(), "pass");
}

TEST(probe_habits, an_lpc2000_shows_its_rom_after_a_reset, "@flags") {
  const std::string image = firmware("semihosting", jtag_build("arm7tdmi"));
  const Scratch scratch;
  const JtagBoard board("arm7tdmi", {"boot_rom"});
  // RAM stands for its flash, and is verified in the same way.
  CHECK_EQ(manx_run({image, "-t", "board.passes_after"}).verdicts(), "pass");
}

TEST_WITH(probe_habits, a_lockup_is_a_fault, (bool, is_hla), "@flags") {
  const std::string image = m3_image("core");
  const Scratch scratch;
  const JtagBoard board = flashed_board("cortex-m3", image, is_hla ? Words{"hla"} : Words{});
  // Only for the runner's script, since OpenOCD's own would set an ST-Link up.
  const Words options = jtag_board_with(
      is_hla ? R"("-c", "init; proc using_hla {} { string match manx_halt* [info level -1] }")" : "");
  const Report report = manx_run(options + Words{image, "--list", write_file("list", "core.*\nclock.*")});
  REQUIRE(has(report.verdicts() + report.output, "fault pass"));
  CHECK(has(report.results[0].failures.at(0).text, "core lockup"));
}
CASE(probe_habits, a_lockup_is_a_fault, false);
CASE(probe_habits, a_lockup_is_a_fault, true);

TEST(probe_habits, the_probe_does_not_see_the_data_cache, "@flags") {
  const std::string image = m3_image("semihosting");
  const Scratch scratch;
  const JtagBoard board = flashed_board("cortex-m3", image, {"cache"});
  const Report report = manx_run({image, "--list", write_file("list", "sum.of 2 3 text\nboard.hangs")});
  REQUIRE(has(report.verdicts() + report.output, "pass timeout"));
  CHECK_EQ(report["board.hangs"].backtrace.at(1).text, "board.hangs");
}

TEST(probe_habits, a_masked_bus_fault_is_its_own_tests, "@flags") {
  const std::string image = m3_image("core");
  const Scratch scratch;
  write_file("board.toml", "launcher = 'qemu'\nqemu.arguments = ['-M', 'lm3s6965evb']");
  CHECK_EQ(manx_run({image, "--board", "board.toml", "-t", "late.*"}).verdicts(), "fault fault pass");
}

TEST(probe_habits, an_stlink_v1_takes_the_hla_file_where_there_is_one, "@flags") {
  const std::string image = m3_image("semihosting");
  const Scratch scratch;
  write_file("board.toml", file_text(source_folder() / "src/board/stm32vldiscovery/board.toml"));
  write_file("interface/stlink-hla.cfg", "error {the HLA file was read}");
  CHECK(has(manx_run({image, "--board", "board.toml"}).output, "the HLA file was read"));
}
