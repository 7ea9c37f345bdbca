// Tests that run in a task of an RTOS.
#include "tests/support/builds.hpp"
#include "tests/support/expectations.hpp"
#include "tests/support/keyboard.hpp"

using namespace tests;

namespace {

std::string rtos_image(const std::string& name, const std::string& flags = "-Os") {
  return build_image("tests/fixtures/rtos", name, {"qemu-m3", flags});
}

}  // namespace

TEST(rtos, judges_what_tests_leave_behind_and_where_they_wait) { check_fixture(rtos_image("own_main")); }

TEST(rtos, does_so_with_its_own_main_and_frame_pointers, "@flags") {
  check_fixture(rtos_image("tasks", "-O0"));
}

TEST(rtos, does_so_on_riscv, "@flags") {
  check_fixture(build_image("tests/fixtures/rtos", "tasks", {"qemu-rv32", "-Os"}));
}

TEST(rtos, warns_only_of_a_test_that_leaves_work) {
  const std::string image = rtos_image("own_main");
  CHECK(has(manx_run({image, "-t", "*that_goes_on"}).output, "left a task or timer at work"));
  CHECK_FALSE(manx::contains(manx_run({image, "-t", "*after*"}).output, "warning"));
}

TEST(rtos, judges_a_task_that_outlasts_the_wait_in_real_time) { check_fixture(rtos_image("late")); }

TEST(rtos, warns_of_a_kernel_that_it_cannot_wait_for) {
  CHECK(has(manx_run({rtos_image("unknown_kernel"), "-t", "*after_those"}).output, "the option FREERTOS"));
}

TEST(rtos, joins_a_kernel_that_is_compiled_already_or_with_the_tests) {
  for (const char* name : {"declared_kernel", "own_kernel"})
    CHECK_EQ(manx_run({rtos_image(name), "-t", "*of_low_priority"}).verdicts(), "fail");
}

TEST(rtos, reports_a_full_heap) {
  const Report report = manx_run({rtos_image("hooks")});
  CHECK_EQ(report.verdicts(), "fault");
  CHECK(has(report.output, "the kernel's heap is used up"));
}

TEST(rtos, a_task_that_is_left_fails_no_later_test_of_a_unity_main) {
  CHECK_EQ(manx_run({rtos_image("unity_main")}).verdicts(), "pass pass pass pass pass pass");
}

TEST(rtos, a_task_that_is_left_fails_nothing_that_is_typed_later) {
  const std::string image = rtos_image("own_main");
  const Scratch scratch;
  Keyboard person({runner_program(), "run", image, "--step", "--json", "r.jsonl"});
  for (const char* line : {"left.pass_with_a_task_that_goes_on", "left.pass_after_that_task", "quit"})
    person.answer("manx> ", std::string(line) + '\n');
  CHECK_EQ(read_report("r.jsonl", person.finish()).verdicts(), "pass pass");
}
