// Where the files and the text of any command go, and what they must never cost.
#include <fmt/format.h>

#include "tests/support/builds.hpp"
#include "tests/support/report.hpp"

using namespace tests;
namespace fs = std::filesystem;

namespace {

// $M is the runner, and $I an image whose led tests pass.
Outcome in_bash(const std::string& line) {
  return run({"env", "M=" + runner_program().string(), "I=" + fixture("plans"), "bash", "-o", "pipefail",
              "-c", line});
}

}  // namespace

TEST(outputs, spare_a_file_of_another_kind, "@quick") {
  const Scratch scratch;
  REQUIRE_EQ(in_bash("$M run $I -t 'led.*' --json a.jsonl --history h.db && cp a.jsonl b.jsonl && cp $I copy")
                 .status,
             0);
  write_file("mine.c", "int mine;");
  write_file("a.feature", "Feature: A");
  const std::pair<const char*, const char*> slips[] = {{"report --junit *.jsonl", "a.jsonl"},
                                                       {"run --junit copy $I", "copy"},
                                                       {"run $I --json h.db", "h.db"},
                                                       {"run $I --html mine.c", "mine.c"},
                                                       {"story cases --json a.feature .", "a.feature"}};
  for (const auto& [words, file] : slips) {
    const std::string before = file_text(file);
    const Outcome outcome = in_bash(std::string("$M ") + words);
    CHECK_EQ(outcome.status, 2);
    CHECK(has(outcome.output, "would overwrite"));
    CHECK(file_text(file) == before);
  }
  CHECK_EQ(in_bash("$M run $I -t 'led.*' --json a.jsonl --history h.db").status, 0);
}

TEST(outputs, spare_a_page_that_the_user_did_not_name) {
  const Scratch scratch;
  fs::copy(source_folder() / "examples/safe/safe.spec", ".");
  for (int turn = 0; turn < 2; ++turn) CHECK_EQ(call_manx({"model", "doc", "safe.spec"}).status, 0);
  write_file("safe.html", "mine");
  CHECK_EQ(call_manx({"model", "doc", "safe.spec"}).status, 2);
  CHECK_EQ(file_text("safe.html"), "mine");
}

TEST(outputs, keep_their_mode_and_leave_nothing_after_a_refusal) {
  const Scratch scratch;
  fs::permissions(write_file("r.xml", ""), fs::perms::owner_read | fs::perms::owner_write);
  CHECK_EQ(in_bash("$M run $I -t 'led.*' --junit r.xml").status, 0);
  CHECK((fs::status("r.xml").permissions() & fs::perms::others_read) == fs::perms::none);
  CHECK_EQ(in_bash("$M run $I --history new.db --junit none/r.xml").status, 2);
  CHECK_EQ(in_bash("$M run $I --coverage -").status, 2);
  CHECK_EQ(std::distance(fs::directory_iterator("."), {}), 1);
}

TEST(outputs, outlast_a_reader_that_stops_but_not_a_full_disk, "@quick") {
  const Scratch scratch;
  const std::string closed_pipe = "exec 3> >(:); wait $!; ";
  CHECK_EQ(in_bash(closed_pipe + "$M run $I -t 'led.*' --json - --junit r.xml >&3").status, 0);
  CHECK_FALSE(manx::contains(file_text("r.xml"), "<error"));
  CHECK_EQ(in_bash(closed_pipe + "$M list $I >&3").status, 0);
  // Anywhere but on standard output, a report is then lost.
  for (const char* option : {"--junit", "--json"})
    CHECK_EQ(in_bash(closed_pipe + "$M run $I -t 'led.*' " + option + " /dev/stderr 2>&3").status, 3);
  for (const char* words : {"run $I -t 'led.*'", "run $I -t 'led.*' --reporter unity", "list $I", "--help"}) {
    const Outcome outcome = in_bash(fmt::format("$M {} >/dev/full", words));
    CHECK_EQ(outcome.status, 3);
    CHECK(has(outcome.output, "cannot write the output: No space left"));
  }
}

TEST(outputs, of_one_command_can_be_piped_to_another) {
  const Outcome outcome = in_bash("echo 'led.*' | $M run $I --list - --json - 2>/dev/null | $M report -");
  CHECK_EQ(outcome.status, 0);
  CHECK(has(outcome.output, " passed, 0 failed on pc"));
}
