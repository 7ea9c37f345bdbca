// paths_part.cpp: `manx paths` beside compiling the same files, on one core and at -O0; and `manx fake`.
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <sched.h>

#include "part.hpp"
#include "projects.hpp"

namespace bench {
namespace {

constexpr size_t functions_in_file = 20;
constexpr double goal = 2;

// Its complexity is 9. {0} is its name.
constexpr std::string_view function_text = R"(
int {0}(const char* text, size_t size, int mode) {{
  int sum = 0;
  if (text == NULL || size > 4096) return -1;
  for (size_t index = 0; index < size; ++index) {{
    switch (text[index]) {{
      case ' ':
        continue;
      case '-':
        sum = -sum;
        break;
      default:
        if (mode == 2 && isdigit(text[index])) sum = sum * 10 + text[index] - '0';
    }}
  }}
  return mode < 0 ? (int)strlen(text) : sum;
}}
)";

std::string parser_text(size_t file, bool is_cpp) {
  // With the same lines, the files would share their diagrams.
  std::string text =
      std::string(file, '\n') + "#include <ctype.h>\n#include <stdint.h>\n#include <string.h>\n";
  if (is_cpp) {
    text += fmt::format("#include <array>\n#include <string>\nstruct Parser{} {{\nstd::string name;\n", file);
    for (size_t index = 0; index < functions_in_file; ++index)
      text += fmt::format("int parse{}(const char* text, size_t size, int mode);\n", index);
    text += "};\n";
  }
  for (size_t index = 0; index < functions_in_file; ++index)
    text += fmt::format(function_text, fmt::format("Parser{}{}parse{}", file, is_cpp ? "::" : "_", index));
  return text;
}

struct Code {
  Words texts;
  size_t complexity = 0;
};

Code parsers(size_t files, bool is_cpp = false) {
  Code code{{}, 9 * files * functions_in_file};
  for (size_t file = 0; file < files; ++file) code.texts.push_back(parser_text(file, is_cpp));
  return code;
}

Code one_function(size_t decisions) {
  std::string text = "int sum(const int* values) {\nint total = 0;\n";
  for (size_t index = 0; index < decisions; ++index)
    text += fmt::format("if (values[{0}] > {0}) total += {0};\n", index);
  return {{text + "return total;\n}\n"}, decisions + 1};
}

Proof proof_of(const Code& code) { return {fmt::format(", complexity {},", code.complexity)}; }

struct Sources {
  Job compiling;
  Job analysing;
};

Sources make_sources(const Code& code, const std::string& compiler,
                     const Words& options = {"--json", "paths.json"}) {
  const Path folder = scratch_file(fmt::format("paths-{}-{}", compiler, code.complexity));
  create_directories(folder);
  const Words pinned{"taskset", "-c", std::to_string(sched_getcpu()), "env", "-C", folder};
  Sources sources{{pinned}, {pinned, {proof_of(code)}}};
  sources.compiling.command.insert(sources.compiling.command.end(), {compiler, "-O0", "-c"});
  sources.analysing.command.insert(sources.analysing.command.end(), {runner(), "paths", "."});
  sources.analysing.command.insert(sources.analysing.command.end(), options.begin(), options.end());
  Words entries;
  for (const std::string& text : code.texts) {
    const std::string name = fmt::format("part{}.{}", entries.size(), compiler.ends_with("++") ? "cpp" : "c");
    write_if_changed(folder / name, text);
    entries.push_back(
        fmt::format(R"({{"directory": ".", "file": "{0}", "command": "{1} -O0 -c {0}"}})", name, compiler));
    sources.compiling.command.push_back(name);
  }
  write_if_changed(folder / "compile_commands.json", fmt::format("[{}]", fmt::join(entries, ",\n")));
  return sources;
}

void compare_with_compiling(const std::string& name, const Sources& sources, Scoreboard& scores) {
  std::vector<double> ratios;
  for (int round = 0; round < 3; ++round)
    ratios.push_back(measure(sources.analysing).seconds / measure(sources.compiling).seconds);
  const Spread ratio = spread_of(ratios);
  fmt::print("paths over {:<36} {:.2f} ({:.2f} to {:.2f}), goal {}\n", name + ':', ratio.middle, ratio.low,
             ratio.high, goal);
  if (ratio.middle > goal) scores.misses.push_back("Paths over " + name);
}

// Each function gets one test.
Job with_image(size_t files) {
  const Path folder = scratch_file(fmt::format("paths-image-{}", files));
  create_directories(folder);
  const Code code = parsers(files);
  std::string tests = "#include <manx/test.h>\n";
  for (size_t file = 0; file < files; ++file) {
    write_if_changed(folder / fmt::format("part{}.c", file), code.texts[file]);
    for (size_t index = 0; index < functions_in_file; ++index) {
      tests += fmt::format(
          "int {0}(const char*, size_t, int);\nTEST({0}, reads) {{ CHECK_EQ({0}(\"1 2-\", 4, 2), -12); }}\n",
          fmt::format("Parser{}_parse{}", file, index));
    }
  }
  write_if_changed(folder / "tests.c", tests);
  write_if_changed(folder / "CMakeLists.txt",
                   "cmake_minimum_required(VERSION 3.21)\nproject(parsers C)\nfind_package(Manx REQUIRED)\n"
                   "file(GLOB sources *.c)\nmanx_add_tests(tests SOURCES ${sources})\n");
  output_of({"cmake", "-GNinja", "-S", folder, "-B", folder / "build", "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON",
             "-DCMAKE_PREFIX_PATH=" + installed_prefix().string()});
  output_of({"cmake", "--build", folder / "build"});
  return {{runner(), "paths", folder, "--image", folder / "build/tests", "--json", folder / "paths.json"},
          {{fmt::format(": {} of {} paths taken", files * functions_in_file, code.complexity)}}};
}

Job faking(size_t functions) {
  std::string text = "#include <stddef.h>\n#include <stdint.h>\n";
  for (size_t index = 0; index < functions; ++index) {
    text += fmt::format(
        "#define UART{0}_FLAG(bit) (1U << (bit))\ntypedef struct {{ volatile uint32_t data; }} Uart{0};\n"
        "int uart{0}_send(Uart{0}* uart, const uint8_t data[], size_t size);\n",
        index);
  }
  const Path header = write_if_changed(scratch_file(fmt::format("vendor{}.h", functions)), text);
  return {{runner(), "fake", header, "-o", scratch_file("fakes")}, {{fmt::format("{} fakes in", functions)}}};
}

void measure_paths(Scoreboard& scores) {
  for (const std::string compiler : {"gcc", "g++", "arm-none-eabi-gcc"})
    compare_with_compiling(compiler + ", 10 files", make_sources(parsers(10, compiler == "g++"), compiler),
                           scores);
  compare_with_compiling("gcc, 10 files with --plan",
                         make_sources(parsers(10), "gcc", {"--plan", "plan.html"}), scores);
  compare_with_compiling("gcc, one function of 1,000 ifs", make_sources(one_function(1000), "gcc"), scores);
  compare_with_compiling("gcc, one file", make_sources(parsers(1), "gcc"), scores);
  const WideCase cases[] = {
      {"paths", "files", 5, [](size_t files) { return make_sources(parsers(files), "gcc").analysing; }},
      {"paths --image", "files", 1, with_image},
      {"fake", "functions", 20, faking},
      {"fake, a vendor's", "functions", 1000, faking}};
  for (const WideCase& one : cases) measure_growth(one, scores);
}

const Part paths_part("paths", measure_paths);

}  // namespace
}  // namespace bench
