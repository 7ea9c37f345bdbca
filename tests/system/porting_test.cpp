// Boards of a user's own, and what can be checked of the shipped ones with no chip.
#include <algorithm>
#include <numeric>

#include "elf/elf_file.hpp"
#include "tests/support/emulated_board.hpp"
#include "tests/support/report.hpp"

using namespace tests;
namespace fs = std::filesystem;

namespace {

const Path template_board = installed_prefix() / "share/manx/src/board/template";

std::string build_for(const Path& board, const std::string& target) {
  must_run(configure_command(source_folder() / "tests/fixtures/firmware", "build", {fs::absolute(board)}));
  must_run({"ninja", "-j2", "-C", "build", target});
  return "build/" + target + ".elf";
}

}  // namespace

TEST(porting, a_copy_of_the_template_runs_with_no_flag) {
  const Scratch scratch;
  fs::copy(template_board, "my board");
  ptrdiff_t lines = 0;
  for (const auto& file : fs::directory_iterator("my board"))
    lines += std::ranges::count(file_text(file), '\n');
  CHECK_LT(lines, 60);
  const Report report = manx_run({build_for("my board", "uart"), "-t", "board.*"});
  CHECK_EQ(report.verdicts(), "pass fault timeout fault pass");
  CHECK(has(report.output, "on my board"));
}

TEST(porting, a_cortex_m_image_runs_from_ram) {
  const Scratch scratch;
  fs::copy(template_board, "ram");
  write_file("ram/memory.ld", R"(MEMORY {
  FLASH (rx) : ORIGIN = 0x20008000, LENGTH = 32K
  STACK (rw) : ORIGIN = 0x20000000, LENGTH = 8K
  RAM (rw) : ORIGIN = 0x20002000, LENGTH = 24K
})");
  write_file("ram/board.toml",
             file_text(Path(jtag_build("cortex-m3").board) / "board.toml") + "memory = 'ram'\n");
  const std::string image = build_for("ram", "semihosting");
  const JtagBoard board("cortex-m3");
  CHECK_EQ(manx_run({image, "-t", "board.starts_fresh", "--repeat", "2", "--isolate"}).verdicts(), "pass");
}

TEST(porting, the_lpc2148_has_vectors_that_its_boot_loader_accepts) {
  const manx::ElfFile elf(led_suite({"lpc2148", "-Os"})[0]);
  const auto vectors = manx::load<std::array<uint32_t, 8>>(elf.bytes_from(0));
  CHECK_NE(vectors[0], 0);
  CHECK_EQ(std::accumulate(vectors.begin(), vectors.end(), uint32_t{0}), 0);
}

TEST(porting, cmake_refuses_a_processor_or_toolchain_by_name) {
  const Scratch scratch;
  const auto refusal = [](const std::string& folder, const Build& build) {
    const Outcome outcome =
        run(configure_command(source_folder() / "tests/fixtures/firmware", folder, build));
    CHECK_NE(outcome.status, 0);
    return squeeze(outcome.output);
  };
  write_file("z80/board.cmake", "set(MANX_ARCH z80)\n");
  CHECK(has(refusal("first", {fs::absolute("z80")}), "no port for the processor 'z80'"));
  CHECK(has(refusal("second", {"qemu-arm7", "", "clang"}),
            "arm-clang does not compile for the board 'qemu-arm7'"));
}

TEST(porting, own_firmware_for_an_unknown_processor_is_refused_by_name, "@flags") {
  const Scratch scratch;
  must_run({"cmake", "-GNinja", "-S", source_folder() / "tests/fixtures/firmware", "-B", ".",
            "-DCMAKE_SYSTEM_NAME=Generic", "-DCMAKE_TRY_COMPILE_TARGET_TYPE=STATIC_LIBRARY",
            "-DCMAKE_C_COMPILER=clang;--target=msp430", "-DCMAKE_CXX_COMPILER=clang++;--target=msp430",
            "-DCMAKE_PREFIX_PATH=" + installed_prefix().string()});
  CHECK(has(run({"ninja", "uart_manx_processor"}).output,
            "no port for the processor that clang++ --target=msp430 compiles for"));
}

TEST(porting, make_asks_the_compiler_for_the_processor) {
  const Scratch scratch;
  write_file("Makefile", "include " + (installed_prefix() / "share/manx/src/manx.mk").string() +
                             "\nname: ; @echo is $(MANX_ARCH)\ncheck: $(MANX_BUILD)/arch/$(MANX_ARCH).o\n");
  const auto said = [](const Words& words) { return run(Words{"make"} + words).output; };
  CHECK(has(said({"MANX_CXX=g++"}), "is pc"));
  CHECK(has(said({"MANX_CXX=arm-none-eabi-g++ -mcpu=cortex-m33"}), "is cortex_m"));
  CHECK(has(said({"MANX_CXX=arm-none-eabi-g++ -mcpu=arm7tdmi"}), "is arm7"));
  CHECK(has(said({"MANX_CXX=clang++ --target=msp430"}),
            "no port for the processor that 'clang++ --target=msp430' compiles"));
  CHECK(has(said({"MANX_ARCH=z80"}), "no port for the processor 'z80'"));
  CHECK(has(said({"MANX_ARCH=cortex_m", "MANX_CXX=g++", "check"}), "'g++' compiles for another processor"));
}
