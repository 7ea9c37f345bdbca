// Coverage from each kind of target, as gcovr and lcov read it.
#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <sstream>

#include "tests/support/emulated_board.hpp"
#include "tests/support/report.hpp"

using namespace tests;
namespace fs = std::filesystem;

namespace {

// By "file:line", with no folder.
using LineCounts = std::map<std::string, long>;

std::string image(const std::string& name, const std::string& board = "pc") {
  return build_image("tests/coverage_fixtures", name, {board, "-Os"});
}

void add_tracefile(LineCounts& counts, const Path& path) {
  std::istringstream text(file_text(path));
  std::string file;
  for (std::string line; std::getline(text, line);) {
    if (line.starts_with("SF:")) file = Path(line.substr(3)).filename();
    if (!line.starts_with("DA:")) continue;
    const std::vector<std::string_view> parts = manx::split(line, ":,");
    counts[fmt::format("{}:{}", file, parts[1])] += std::stol(std::string(parts[2]));
  }
}

LineCounts by_lcov(const Path& folder) {
  const char* gcov = manx::contains(folder.filename().string(), "qemu") ? "arm-none-eabi-gcov" : "gcov";
  const std::string said =
      must_run({"lcov", "-q", "-c", "-d", folder, "--gcov-tool", gcov, "-o", "run.info"});
  // From release 2, lcov also remarks on its own speed, and on any line that a test left half run.
  for (const std::string_view line : manx::split(said, "\n")) {
    if (manx::contains(line, "WARNING") && !manx::contains(line, "JSON::PP") &&
        !manx::contains(line, "unexecuted block on non-branch line"))
      CHECK_EQ(line, "no warning");
  }
  LineCounts counts;
  add_tracefile(counts, "run.info");
  return counts;
}

LineCounts of_file(LineCounts counts, const std::string& file) {
  std::erase_if(counts, [&](const auto& entry) { return !entry.first.starts_with(file); });
  return counts;
}

// The fixture's sources say how often each line runs.
void check_stated_counts(const LineCounts& counts) {
  int checked = 0;
  for (const std::string file : {"units.c", "scale.c"}) {
    std::istringstream text(file_text(source_folder() / "tests/coverage_fixtures/parts" / file));
    int number = 0;
    for (std::string line; ++number, std::getline(text, line);) {
      const size_t mark = line.find("// runs ");
      if (mark == std::string::npos) continue;
      const auto found = counts.find(fmt::format("{}:{}", file, number));
      CHECK_EQ(fmt::format("{}// runs {}", line.substr(0, mark), found != counts.end() ? found->second : -1),
               line);
      ++checked;
    }
  }
  CHECK_EQ(checked, 19);
}

std::set<std::string> files_below(const Path& folder) {
  std::set<std::string> names;
  for (const auto& entry : fs::recursive_directory_iterator(folder)) {
    if (!entry.is_directory()) names.insert(fs::relative(entry.path(), folder));
  }
  return names;
}

}  // namespace

TEST_WITH(coverage, outlasts_faults_and_hangs, (const char*, board), (bool, isolate)) {
  const Scratch scratch;
  const Report report = manx_run(Words{image("counted", board), "--coverage", "out"} +
                                 (isolate ? Words{"--isolate"} : Words{}));
  CHECK_EQ(report.verdicts(), "pass pass fault timeout fault fault fail pass pass skip");
  const LineCounts counts = by_lcov(fmt::format("out/counted-{}", board));
  check_stated_counts(counts);
  CHECK_GE(counts.at("units.c:4"), 5);
  CHECK_EQ(counts.at("units.h:20"), 2);
  CHECK(of_file(counts, "vendor").empty());
  // A reset clears a board's RAM. On the PC it is only pretended.
  CHECK_EQ(manx::contains(report.output, "lost with the target's RAM, first that of wild.resets"),
           std::string(board) != "pc");
}
CASE(coverage, outlasts_faults_and_hangs, "pc", false);
CASE(coverage, outlasts_faults_and_hangs, "pc", true);
CASE(coverage, outlasts_faults_and_hangs, "qemu-m3", false);
CASE(coverage, outlasts_faults_and_hangs, "qemu-arm7", true);

TEST_WITH(coverage, is_the_pcs_over_each_link, (const char*, name), (const char*, board), (bool, on_port)) {
  const Scratch scratch;
  const Words choice{"--coverage", "out", "-t", "calm.*", "-t", "wild.faults", "-t", "wild.aborts"};
  const std::string program = image(name, board);
  manx_run(Words{image("counted")} + choice);
  std::optional<EmulatedBoard> emulated;
  if (on_port) emulated.emplace(Words{"-M", "mps2-an385", "-kernel", program});
  const Report report =
      manx_run(Words{program} + choice + (on_port ? Words{"--port", SerialCable::port} : Words{}));
  CHECK_EQ(report.verdicts(), "pass pass fault fault pass");
  const LineCounts on_target = by_lcov(fmt::format("out/{}-{}", name, board));
  CHECK_EQ(on_target.at("units.c:27"), 1);
  for (const auto& [line, count] : of_file(by_lcov("out/counted-pc"), "units"))
    CHECK_EQ(fmt::format("{} {}", line, on_target.at(line)), fmt::format("{} {}", line, count));
}
CASE(coverage, is_the_pcs_over_each_link, "semihosted", "qemu-m3", false);
CASE(coverage, is_the_pcs_over_each_link, "counted", "qemu-m3", true);
CASE(coverage, is_the_pcs_over_each_link, "counted", "qemu-m0", false);

TEST(coverage, leaves_out_what_macros_write, "@quick") {
  const Scratch scratch;
  must_run({runner_program(), "run", image("faked"), "--coverage", "out"});
  const LineCounts counts = by_lcov("out/faked-pc");
  CHECK_FALSE(counts.empty());
  CHECK_FALSE(manx::contains(file_text("run.info"), "FNDA:0,"));
  // clangd refuses a file that has this option.
  CHECK_FALSE(manx::contains(file_text(Path(image("faked")).replace_filename("compile_commands.json")),
                             "-fprofile-info-section"));
}

TEST(coverage, the_tests_own_counts_add_up_to_the_runs, "@quick") {
  const Scratch scratch;
  must_run({runner_program(), "run", image("counted"), "-t", "calm.*", "--repeat", "2", "--coverage", "out"});
  LineCounts sum;
  add_tracefile(sum, "out/counted-pc/tests/calm.negative.info");
  CHECK_EQ(sum.at("units.c:7"), 2);
  CHECK_EQ(sum.at("units.c:8"), 0);
  add_tracefile(sum, "out/counted-pc/tests/calm.loops.info");
  add_tracefile(sum, "out/counted-pc/tests/calm.positive.info");
  // Start-up code counts for the run alone.
  CHECK_EQ(sum.at("units.c:4")++, 0);
  for (const auto& [line, count] : by_lcov("out/counted-pc"))
    CHECK_EQ(line + std::to_string(sum[line]), line + std::to_string(count));
  must_run({"genhtml", "-q", "-o", "pages", "out/counted-pc/tests/calm.loops.info"});
}

TEST(coverage, shows_the_lines_that_hide_the_examples_bug) {
  const Scratch scratch;
  const Words images{image("slip_tests"), image("slip_tests", "qemu-m3")};
  CHECK_EQ(manx_run(images + Words{"-t", "!@later", "--coverage", "out"}).status, 0);
  const auto by_gcovr = [](const std::string& folder, const std::string& gcov, const Words& more) {
    return squeeze(must_run(Words{"gcovr", "-r", source_folder() / "examples/coverage", "--gcov-executable",
                                  gcov, "-e", ".*_test.c", fs::absolute(folder)} +
                            more));
  };
  CHECK(has(by_gcovr("out/slip_tests-pc", "gcov", {}), "slip.c 12 10 83% 10,12"));
  CHECK_EQ(by_gcovr("out/slip_tests-pc", "gcov", {"--json"}),
           by_gcovr("out/slip_tests-qemu-m3", "arm-none-eabi-gcov", {"--json"}));

  CHECK_EQ(manx_run(images + Words{"--coverage", "out"}).verdicts(), "pass pass fail pass pass fail");
  CHECK(has(by_gcovr("out/slip_tests-qemu-m3", "arm-none-eabi-gcov", {}), "slip.c 12 12 100%"));
  CHECK_EQ(manx_run({image("sound_slip_tests")}).status, 0);
}

TEST(coverage, a_run_replaces_the_last_and_shards_add_up) {
  const Scratch scratch;
  const Words run{runner_program(), "run", image("counted"), "--coverage", "out", "-t"};
  for (const char* shard : {"1/2", "2/2"}) must_run(run + Words{"calm.*", "--shard", shard});
  must_run(run + Words{"calm.*", "--ctest-test", "calm.negative"});
  CHECK_EQ(by_lcov("out/counted-pc").at("units.c:7"), 3);
  must_run(run + Words{"calm.positive"});
  CHECK_EQ(by_lcov("out/counted-pc").at("units.c:7"), 1);
  CHECK(files_below("out/counted-pc/tests") == std::set<std::string>{"calm.positive.info"});
  must_run(run + Words{"calm.*"});
  LineCounts expected = of_file(by_lcov("out/counted-pc"), "units.c");
  // Each target runs the constructor.
  ++expected.at("units.c:4");
  must_run(run + Words{"calm.*", "--spread", "ab"});
  CHECK(of_file(by_lcov("out/counted-pc"), "units.c") == expected);
}

TEST(coverage, names_from_the_image_stay_in_the_folder, "@quick") {
  const Scratch scratch;
  write_file("a/b/all.tests",
             "named.by_text \"../../../x\"\nscenario \"/../..\"\n steps.sign 1\n steps.sign 2\nend\n");
  must_run({runner_program(), "run", image("counted"), "--list", "a/b/all.tests", "--coverage", "a/b/out"});
  LineCounts sum;
  for (const std::string& file : files_below(".")) {
    CHECK(file == "a/b/all.tests" || file.starts_with("a/b/out/counted-pc/"));
    if (file.ends_with(".info")) add_tracefile(sum, file);
  }
  CHECK_EQ(sum.at("units.c:7"), 3);
}

TEST(coverage, refuses_what_it_cannot_serve, "@quick") {
  const Scratch scratch;
  const auto refusal = [](const std::string& program, const std::string& folder) {
    const Outcome outcome = call_manx({"run", program, "-t", "calm.*", "--coverage", folder});
    CHECK_EQ(outcome.status, 2);
    return outcome.output;
  };
  CHECK(has(refusal(image("uncounted"), "out"), "add COVERAGE"));
  CHECK_FALSE(fs::exists("out"));
  CHECK(has(refusal(image("counted"), write_file("file", "")), "cannot write coverage"));
  write_file("mine/counted-pc/units.c.gcda", "mine");
  CHECK(has(refusal(image("counted"), "mine"), "did not write"));
  CHECK_EQ(file_text("mine/counted-pc/units.c.gcda"), "mine");

  // As if the image had come from another computer.
  std::string bytes = file_text(image("counted"));
  const std::string notes =
      Path(image("counted")).parent_path() / "CMakeFiles/scale_counted.dir/parts/scale.c.gcno";
  bytes.replace(bytes.find("scale_counted.dir/parts/scale.c.gcda"), 5, "moved");
  fs::permissions(write_file("copy", bytes), fs::perms::owner_all);
  CHECK(has(refusal("copy", "out"), "notes are missing"));
  std::string notes_bytes = file_text(notes);
  write_file("moved_counted.dir/parts/scale.c.gcno", notes_bytes);
  must_run({runner_program(), "run", "copy", "-t", "calm.*", "--coverage", "out"});
  ++notes_bytes[8];
  write_file("moved_counted.dir/parts/scale.c.gcno", notes_bytes);
  CHECK(has(refusal("copy", "out"), "from another compilation"));
}

TEST(coverage, costs_nothing_unless_asked_for) {
  const Scratch scratch;
  const std::string symbols = must_run({"arm-none-eabi-nm", image("uncounted", "qemu-m3")});
  CHECK(has(symbols, "sum_to"));
  CHECK_FALSE(manx::contains(symbols, "gcov") || manx::contains(symbols, "coverage_hook"));
  const auto wire_bytes = [](const char* name) {
    return manx_run({image(name, "qemu-m3"), "-t", "calm.*"}).wire_bytes;
  };
  CHECK_LT(wire_bytes("counted"), wire_bytes("uncounted") + 100);
}

// Its start-up code runs no constructors, and its linker script has no room for a new section.
TEST(coverage, needs_no_edit_of_a_linker_script) {
  const Scratch scratch;
  fs::copy(source_folder() / "examples/makefile", "project", fs::copy_options::recursive);
  fs::remove_all("project/build");
  must_run({"make", "-j2", "-C", "project", "PREFIX=" + installed_prefix().string(), "COVERAGE=1",
            "LAYOUT=at_etext", "test"});
  const LineCounts on_pc = by_lcov("project/build/coverage/tests-pc");
  CHECK(std::ranges::any_of(on_pc, [](const auto& line) { return line.second != 0; }));
  for (const auto& [line, count] : by_lcov("project/build/coverage/tests-qemu-m3"))
    CHECK_GE(count, on_pc.at(line));
}
