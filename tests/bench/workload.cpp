#include "workload.hpp"

#include <fmt/format.h>

#include <random>

namespace bench {
namespace {

using namespace fmt::literals;
using enum Check;

constexpr Check mix[] = {integer, hex, is_true, integer, string, hex, memory, is_false, integer, less};

constexpr std::string_view subject_header = R"(#ifdef __cplusplus
extern "C" {
#endif
int add(int a, int b);
unsigned low_bits(int count);
int is_even(int n);
const char *colour(int n);
const unsigned char *packet(int n);
extern const unsigned char expected_packet[8];
#ifdef __cplusplus
}
#endif
)";

constexpr std::string_view subject = R"(#include "subject.h"
const unsigned char expected_packet[8] = {1, 2, 3, 4, 5, 6, 7, 8};
static const unsigned char sent[8] = {1, 2, 3, 4, 5, 6, 7, 8};
unsigned low_bits(int count) { return (1u << count) - 1; }
int is_even(int n) { return n % 2 == 0; }
const char *colour(int n) { return n % 2 ? "red" : "green"; }
const unsigned char *packet(int n) { (void)n; return sent; }
)";

constexpr std::string_view sound_add = "int add(int a, int b) { return a + b; }\n";

constexpr std::string_view breakable_add = R"(#include <stdlib.h>
static int error;
__attribute__((constructor)) static void choose(void) { error = getenv("BENCH_FAIL") != NULL; }
int add(int a, int b) { return a + b + error; }
)";

// The actual value and the expected one.
std::pair<std::string, std::string> operands(Check check, std::mt19937& random) {
  const auto x = random() % 200;
  const auto y = random() % 200;
  const auto bits = 1 + random() % 15;
  switch (check) {
    case hex:
      return {fmt::format("low_bits({})", bits), fmt::format("{:#x}u", (1U << bits) - 1)};
    case is_true:
    case is_false:
      return {fmt::format("is_even({})", 2 * x + (check == is_false ? 1 : 0)), ""};
    case string:
      return {fmt::format("colour({})", x), x % 2 != 0 ? R"("red")" : R"("green")"};
    case memory:
      return {fmt::format("packet({})", x), "expected_packet"};
    default:
      return {fmt::format("add({}, {})", x, y), std::to_string(x + y + (check == less ? bits : 0))};
  }
}

}  // namespace

Words write_sources(const Workload& workload, const Path& folder) {
  const Dialect& dialect = *workload.dialect;
  const auto named = [&](std::string_view format, size_t test) {
    return fmt::format(fmt::runtime(format),
                       "suite"_a = fmt::format("module{}", test / workload.tests_in_file),
                       "name"_a = fmt::format("handles_case_{}", test));
  };
  Words files;
  const auto add_file = [&](const std::string& stem, const std::string& text) {
    write_if_changed(folder / files.emplace_back(fmt::format("{}.{}", stem, dialect.suffix)), text);
  };
  write_if_changed(folder / "subject.h", subject_header);
  write_if_changed(folder / "subject.c",
                   std::string(subject).append(workload.can_fail ? breakable_add : sound_add));

  std::mt19937 random(1);
  std::string declarations;
  std::string entries;
  for (size_t first = 0; first < workload.tests; first += workload.tests_in_file) {
    std::string text = named(dialect.head, first) + "\n#include \"subject.h\"\n";
    for (size_t test = first; test < std::min(first + workload.tests_in_file, workload.tests); ++test) {
      text += named(dialect.test, test) + " {\n";
      for (size_t index = 0; index < workload.checks; ++index) {
        const Check check = mix[index % std::size(mix)];
        const auto [actual, expected] = operands(check, random);
        const std::string_view form = dialect.checks[static_cast<size_t>(check)];
        text += "    " + fmt::format(fmt::runtime(form), "a"_a = actual, "e"_a = expected) + ";\n";
      }
      text += "}\n";
      declarations += named(dialect.declaration, test) + '\n';
      entries += named(dialect.entry, test) + '\n';
    }
    add_file(fmt::format("tests_{}", files.size()), text);
  }
  if (!dialect.main.empty())
    add_file("main",
             fmt::format(fmt::runtime(dialect.main), "declarations"_a = declarations, "entries"_a = entries));
  return files;
}

}  // namespace bench
