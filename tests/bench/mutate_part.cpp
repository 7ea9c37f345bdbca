// mutate_part.cpp: `manx mutate` beside editing, rebuilding and running for each mutant.
#include <fmt/format.h>

#include <string>

#include "part.hpp"
#include "projects.hpp"

namespace bench {
namespace {

constexpr size_t mutants_in_module = 60;
constexpr double rebuild_goal = 0.03;
constexpr double size_goal = 3;

// {0} is the module's number.
constexpr std::string_view module_text = R"(
typedef struct {{ uint8_t bytes[16]; unsigned size; bool is_escaped; }} Frame{0};

uint8_t crc{0}(const uint8_t* bytes, unsigned size) {{
  uint8_t crc = {0};
  for (unsigned index = 0; index < size; ++index) {{
    crc ^= bytes[index];
    for (int bit = 0; bit < 8; ++bit) crc = (uint8_t)(crc & 0x80 ? crc << 1 ^ 7 : crc << 1);
  }}
  return crc;
}}

int take{0}(Frame{0}* frame, uint8_t byte) {{
  if (byte == 0x7e) return frame->size > 1 && crc{0}(frame->bytes, frame->size) == 0 ? (int)frame->size - 1 : -1;
  if (byte == 0x7d) {{
    frame->is_escaped = true;
    return 0;
  }}
  if (frame->size >= sizeof frame->bytes) return -2;
  frame->bytes[frame->size++] = frame->is_escaped ? byte ^ 0x20 : byte;
  frame->is_escaped = false;
  return 0;
}}
)";

constexpr std::string_view module_tests = R"(
typedef struct {{ uint8_t bytes[16]; unsigned size; bool is_escaped; }} Frame{0};
uint8_t crc{0}(const uint8_t*, unsigned);
int take{0}(Frame{0}*, uint8_t);
TEST(m{0}, sums) {{ CHECK_EQ(crc{0}((const uint8_t[]){{{0}, 0x81}}, 2), 0x8e); }}
TEST(m{0}, unescapes) {{
  Frame{0} frame = {{0}};
  CHECK_EQ(take{0}(&frame, 0x7d) + take{0}(&frame, 0x5e), 0);
  CHECK_EQ(frame.bytes[0], 0x7e);
}}
TEST(m{0}, ends) {{
  Frame{0} frame = {{{{{0}, 0}}, 2}};
  CHECK_EQ(take{0}(&frame, 0x7e), 1);
}}
)";

struct MutatedProject {
  Path source;
  Path image;
  Job mutating;
};

MutatedProject make_mutated_project(size_t modules, const std::string& board) {
  const Path folder = scratch_file(fmt::format("mutate-{}-{}", board, modules));
  create_directories(folder);
  std::string code = "#include <stdbool.h>\n#include <stdint.h>\n";
  std::string tests = "#include <manx/test.h>\n";
  for (size_t module = 0; module < modules; ++module) {
    code += fmt::format(module_text, module + 2);
    tests += fmt::format(module_tests, module + 2);
  }
  write_if_changed(folder / "tests.c", tests);
  write_if_changed(folder / "CMakeLists.txt",
                   "cmake_minimum_required(VERSION 3.21)\nproject(frames C)\nfind_package(Manx REQUIRED)\n"
                   "manx_add_tests(tests SOURCES tests.c frames.c)\n");
  MutatedProject project{write_if_changed(folder / "frames.c", code),
                         folder / (board == "pc" ? "build/tests" : "build/tests.elf")};
  const Path toolchain = installed_prefix() / "share/manx/toolchains/auto.cmake";
  output_of({"cmake", "-GNinja", "-S", folder, "-B", folder / "build", "-DCMAKE_BUILD_TYPE=MinSizeRel",
             "-DMANX_BOARD=" + board,
             board == "pc" ? "-DCMAKE_PREFIX_PATH=" + installed_prefix().string()
                           : "-DCMAKE_TOOLCHAIN_FILE=" + toolchain.string()});
  output_of({"ninja", "-C", folder / "build"});
  project.mutating = {{runner(), "mutate", project.source, "--image", project.image, "-v"},
                      {{fmt::format("\n{} mutants: ", modules * mutants_in_module)}}};
  return project;
}

void compare_with_rebuilding(const std::string& board, Scoreboard& scores) {
  constexpr size_t modules = 10;
  const MutatedProject project = make_mutated_project(modules, board);
  const Job rebuilding{{"sh", "-c", R"(touch "$0" && ninja -C "$1" && "$2" run "$3")", project.source,
                        project.image.parent_path(), runner(), project.image},
                       {{fmt::format("{} passed, 0 failed", 3 * modules)}}};
  std::vector<double> ratios;
  for (int round = 0; round < 3; ++round) {
    const double seconds = measure(project.mutating).seconds / (modules * mutants_in_module);
    ratios.push_back(seconds / measure(rebuilding).seconds);
  }
  const Spread ratio = spread_of(ratios);
  fmt::print("a mutant over a rebuild, on {:<9} {:.3f} ({:.3f} to {:.3f}), goal {}\n", board + ':',
             ratio.middle, ratio.low, ratio.high, rebuild_goal);
  if (ratio.middle > rebuild_goal) scores.misses.push_back("A mutant over a rebuild on " + board);
  if (board == "pc") return;

  const std::string said = output_of(project.mutating.command);
  const std::string sizes =
      output_of({"arm-none-eabi-size", project.image.parent_path() / "CMakeFiles/tests.dir/frames.c.obj"});
  const double growth = 1 + std::stod(said.substr(said.find("the switches add ") + 17)) /
                                std::stod(sizes.substr(sizes.find('\n')));
  fmt::print("mutated code over its own size:       {:.2f}, goal {}\n", growth, size_goal);
  if (growth > size_goal) scores.misses.emplace_back("The size of mutated code");
}

void measure_mutation(Scoreboard& scores) {
  compare_with_rebuilding("pc", scores);
  compare_with_rebuilding("qemu-m3", scores);
  measure_growth(
      {"mutate", "modules", 10, [](size_t modules) { return make_mutated_project(modules, "pc").mutating; }},
      scores);
}

const Part mutate_part("mutate", measure_mutation);

}  // namespace
}  // namespace bench
