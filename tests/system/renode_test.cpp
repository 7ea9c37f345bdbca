// The images of real boards, unchanged, on Renode's models of their chips.
#include <fmt/format.h>

#include "tests/support/builds.hpp"
#include "tests/support/report.hpp"

using namespace tests;

namespace {

// A restart costs Renode much, so most expected faults, which take several each, are left out.
Words chosen_faults(const std::string& image, bool checks_divisors) {
  Words words;
  const std::string names = call_manx({"list", image}).output;
  for (const std::string_view name : manx::split(names, "\n")) {
    const bool is_costly = (name.starts_with("expected") && name != "expected.pass_in_one_branch") ||
                           (name.starts_with("cpp.") && !name.starts_with("cpp.fault_"));
    // Renode does not trap a division by zero, and a fault in a handler hangs.
    const bool is_modelled = (checks_divisors || name != "code.fault_division") &&
                             name != "library.fault_lockup" && name != "handler.fault_trap";
    if (!is_costly && is_modelled) words.insert(words.end(), {"-t", std::string(name)});
  }
  return words;
}

}  // namespace

TEST_WITH(renode, runs_the_mixed_fault_suite, (const char*, board), (bool, checks_divisors), "@renode") {
  if (run({"sh", "-c", "command -v renode"}).status != 0) SKIP("renode is not on PATH");
  const std::string image = fixture(
      "faults",
      {board,
       checks_divisors ? "-Os -fsanitize=integer-divide-by-zero -fsanitize-undefined-trap-on-error" : "-Os"});
  const Scratch scratch;
  setenv("XDG_CONFIG_HOME", scratch.path().c_str(), 1);
  const Report report =
      manx_run(Words{image, "--board", source_folder() / fmt::format("examples/renode/{}.toml", board)} +
               chosen_faults(image, checks_divisors));
  REQUIRE(has(report.output, " timed out, "));
  CHECK_EQ(report.status, 1);
  CHECK_GT(report.results.size(), 40);
  for (const TestResult& result : report.results) {
    if (result.test != "memory.fault_null_read") CHECK(has(result.test, '.' + result.verdict + '_'));
  }
  CHECK(has(report["memory.fault_null_write"].failures.at(0).text, "a null pointer"));
  CHECK(has(report["memory.fault_stack_overflow"].failures.at(0).text, "stack overflow"));
  CHECK_EQ(report["memory.fault_wild_write"].backtrace.at(0).text, "write_wild");
}
CASE(renode, runs_the_mixed_fault_suite, "nucleo-f401re", false);
CASE(renode, runs_the_mixed_fault_suite, "nrf52840dk", true);
