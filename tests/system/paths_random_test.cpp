// The probes on programs that nobody chose, beside their inputs and Clang's own MC/DC.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <random>
#include <set>

#include "tests/support/builds.hpp"
#include "tests/support/path_findings.hpp"

using namespace tests;

namespace {

// Functions whose every condition reads its own item of v, so that the inputs tell what each must have given.
class RandomProgram {
 public:
  RandomProgram(unsigned seed, bool is_cpp) : random_(seed), is_cpp_(is_cpp) {}

  static constexpr int inputs = 256;

  std::string function(const std::string& name) {
    next_input_ = 0;
    gap_ = pick(3) == 0 ? " " : "\n";
    const std::string body = block(0, false) + block(0, false);
    return fmt::format("int {}(const int* v) {{\nint r = 0;\n{}\nout: return r;\n}}\n", name, body);
  }

 private:
  int pick(int count) { return static_cast<int>(random_() % static_cast<unsigned>(count)); }

  std::string condition(int depth) {
    if (depth < 2 && pick(3) == 0) {
      const std::string left = condition(depth + 1);
      const std::string joined = fmt::format("({}{}{}{})", left, pick(2) == 0 ? " &&" : " ||",
                                             pick(2) == 0 ? " " : gap_, condition(depth + 1));
      // The C program is compared with Clang, whose MC/DC loses evaluations under a negation.
      return pick(4) == 0 && is_cpp_ ? '!' + joined : joined;
    }
    const char* forms[] = {"v[{}]",       "!v[{}]",       "v[{}] > 1",
                           "same(v[{}])", "!same(v[{}])", "Guard().same(v[{}])"};
    return fmt::format(fmt::runtime(forms[pick(is_cpp_ ? 6 : 5)]), next_input_++);
  }

  std::string block(int depth, bool in_loop) {
    std::string text = is_cpp_ && depth > 0 && pick(4) == 0 ? "{ Guard guard;" : "{";
    for (int count = 1 + pick(2); count != 0; --count) text += gap_ + statement(depth + 1, in_loop);
    return text + gap_ + '}';
  }

  std::string statement(int depth, bool in_loop) {
    const char* arms[] = {"7", "r", "r + 5", "same(r)"};
    const int kind = pick(depth > 2 ? 4 : 10);
    const std::string test = condition(0);
    const int arm = pick(4);
    switch (kind) {
      case 0:
        return fmt::format("r = {} ? {} : {};", test, arms[arm], arms[(arm + 1 + pick(3)) % 4]);
      case 1:
        return fmt::format("r += {};", test);
      case 2:
        return fmt::format("if ({}) {};", test,
                           std::array{"return r", "goto out", "break", "continue"}[in_loop ? arm : arm / 2]);
      case 3:
        return "r = same(r + 1);";
      case 4:
        return fmt::format("for (int i = 0; i < 2 && {}; ++i) {}", test, block(depth, true));
      case 5:
        return fmt::format("{{ int n = 2; do {} while (--n > 0 && {}); }}", block(depth, true), test);
      case 6:
        return selection(depth);
      default:
        const std::string then = block(depth, in_loop);
        return fmt::format("if ({}) {}{}", test, then, kind == 7 ? " else " + block(depth, in_loop) : "");
    }
  }

  std::string selection(int depth) {
    std::string text = fmt::format("switch (v[{}]) {{", next_input_++);
    for (const char* label : {"case 2:", "default:", "case 0:", "case 3:"}) {
      if (pick(4) != 0)
        text += gap_ + label +
                (pick(5) == 0 ? "" : " r += 3;" + block(depth, false) + (pick(4) == 0 ? "" : " break;"));
    }
    return text + " r += 1; }";
  }

  std::mt19937 random_;
  bool is_cpp_;
  int next_input_ = 0;
  std::string gap_;
};

int input_of(int test, int index) { return ((test + 1) * 7919 + index * 104729) % 1009 % 4; }

// Whether a step such as "`!v[3]` true" is what that test must have done.
bool agrees_with_input(std::string_view step, int test) {
  const int input = input_of(test, std::stoi(std::string(step.substr(step.find("v[") + 2))));
  if (manx::contains(step, "case") || manx::contains(step, "default"))
    return manx::contains(step, fmt::format("case {}", input)) || manx::contains(step, "default");
  const bool holds = manx::contains(step, "> 1") ? input > 1 : (input != 0) != manx::contains(step, "!");
  return holds == manx::contains(step, "` true");
}

// For each decision of several conditions, whether each is shown. By line, since Clang gives another column.
using Verdicts = std::multiset<std::pair<int, std::string>>;

Verdicts verdicts_of_manx(const Findings& findings, const std::string& file) {
  std::map<json, json> decisions;
  for (const json& function : findings.all["functions"]) {
    for (const json& condition : function["mcdc"]) {
      if (function["file"] == file && condition["decision"]["conditions"] != 1)
        decisions[condition["decision"]].push_back(condition["shown"]);
    }
  }
  Verdicts verdicts;
  for (const auto& [decision, shown] : decisions) verdicts.emplace(decision["line"], shown.dump());
  return verdicts;
}

Verdicts verdicts_of_clang(const std::string& file, const std::string& main_text) {
  const std::string release = std::filesystem::exists("/usr/bin/llvm-cov-22") ? "-22" : "-19";
  must_run({"clang" + release, "-w", "-fprofile-instr-generate=a.raw", "-fcoverage-mapping",
            "-fcoverage-mcdc", file, write_file("main.c", main_text), "-o", "by_clang"});
  must_run({"./by_clang"});
  must_run({"llvm-profdata" + release, "merge", "a.raw", "-o", "a.profile"});
  const json all =
      json::parse(must_run({"llvm-cov" + release, "export", "by_clang", "-instr-profile=a.profile", file}));
  Verdicts verdicts;
  for (const json& record : all["data"][0]["files"][0]["mcdc_records"]) {
    const auto shown = std::ranges::find_if(record, [](const json& part) { return part.is_array(); });
    verdicts.emplace(record[0], shown->dump());
  }
  return verdicts;
}

}  // namespace

TEST(paths, in_random_programs_are_those_that_the_inputs_lead_to) {
  const Scratch scratch;
  constexpr int count = 40;
  std::string declarations;
  std::string calls;
  std::string calls_in_c;
  for (const bool is_cpp : {false, true}) {
    RandomProgram program(1, is_cpp);
    std::string text =
        is_cpp ? "struct Guard { ~Guard() { same(0); } int same(int x) { return x; } };\nextern \"C\" {\n"
               : "";
    text += "static int same(int x) { return x; }\n";
    for (int index = 0; index < count; ++index) {
      const std::string name = fmt::format("{}{}", is_cpp ? "cpp" : "c", index);
      text += program.function(name);
      declarations += fmt::format("int {}(const int* v);\n", name);
      calls += name + "(v);\n";
      if (!is_cpp) calls_in_c = calls;
    }
    write_file(is_cpp ? "b.cpp" : "a.c", text + (is_cpp ? "}\n" : ""));
  }
  constexpr int input_count = 24;
  std::string list = "random.all_at_once\n";
  declarations += "static const int inputs[][256] = {";
  for (int test = 0; test < input_count; ++test) {
    list += fmt::format("random.input {}\n", test);
    declarations += '{';
    for (int index = 0; index < RandomProgram::inputs; ++index)
      declarations += fmt::format("{},", input_of(test, index));
    declarations += "},\n";
  }
  declarations += "};\n";
  const auto for_each_input = [&](const std::string& body) {
    return fmt::format("for (int n = 0; n < {}; ++n) {{ const int* v = inputs[n];\n{}}}", input_count, body);
  };
  write_file("test.c", fmt::format("#include <manx/test.h>\n{}TEST(random, all_at_once) {{ {} }}\n"
                                   "TEST_WITH(random, input, (int, n)) {{ const int* v = inputs[n];\n{}}}\n",
                                   declarations, for_each_input(calls), calls));
  write_file(
      "CMakeLists.txt",
      "cmake_minimum_required(VERSION 3.21)\nproject(random C CXX)\nset(CMAKE_EXPORT_COMPILE_COMMANDS ON)\n"
      "find_package(Manx REQUIRED)\nmanx_add_tests(random SOURCES test.c a.c b.cpp)\n");
  must_run(configure_command(".", "build", {}));
  must_run({"ninja", "-C", "build", "-j2"});
  const Findings findings =
      find_paths(Words{"a.c", "b.cpp", "--list", write_file("all.tests", list)} + on_image("build/random"));

  REQUIRE_EQ(findings.status, 0);
  // Each of the others makes one call, so the target cannot have left it out as dependent.
  CHECK_EQ(findings.all["tests_that_add_nothing"].size(), input_count);
  int steps = 0;
  for (const json& function : findings.all["functions"]) {
    const std::string name = function["name"];
    if (!name.starts_with('c')) continue;
    if (function.contains("note")) CHECK_EQ(name, "fully counted");
    for (const json& path : function["paths"]) {
      if (path["state"] != "tried") continue;
      const std::string conditions = path["conditions"];
      std::vector<std::string_view> told = manx::split(conditions, ",");
      std::erase_if(told, [](std::string_view step) { return !manx::contains(step, "v["); });
      int test = 0;
      while (test < input_count &&
             !std::ranges::all_of(told, [&](std::string_view step) { return agrees_with_input(step, test); }))
        ++test;
      if (test == input_count) CHECK_EQ(name + conditions, "as some input has it");
      steps += static_cast<int>(told.size());
    }
  }
  CHECK_GT(steps, 1000);

  const Verdicts expected = verdicts_of_clang(
      "a.c", fmt::format("{}int main(void) {{ {} }}", declarations, for_each_input(calls_in_c)));
  CHECK_GT(expected.size(), 100);
  Verdicts differing;
  std::ranges::set_symmetric_difference(verdicts_of_manx(findings, "a.c"), expected,
                                        std::inserter(differing, differing.end()));
  CHECK_EQ(fmt::format("{}", differing), "{}");
}
