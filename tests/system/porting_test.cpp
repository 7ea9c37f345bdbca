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
