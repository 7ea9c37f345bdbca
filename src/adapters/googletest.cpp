// googletest.cpp: runs GoogleTest's tests one at a time, and passes on the failures that it reports.
//
// GoogleTest has no public way to run one test, so this is compiled with -fno-access-control. It uses only
// what the installed headers declare.
#include <gtest/gtest.h>
#include <manx/arch.h>
#include <manx/detail/calls.h>
#include <setjmp.h>

#include <string>
#include <utility>
#include <vector>

#include "../core/state.hpp"
#include "adapter.hpp"

MANX_ADAPTER("googletest")

namespace manx::adapter {

using testing::Environment;
using testing::TestInfo;
using testing::TestPartResult;
using testing::TestSuite;
using testing::UnitTest;

Environment* add_environment(UnitTest* program, Environment* environment) __asm__(
    "__real__ZN7testing8UnitTest14AddEnvironmentEPNS_11EnvironmentE");

namespace {

struct ListedTest {
  TestSuite* suite;
  TestInfo* info;
  bool is_enabled;
};

// The library owns it, so it lasts as long as anything can fail.
class Listener : public testing::EmptyTestEventListener {
 public:
  std::vector<ListedTest> tests;
  std::vector<Environment*> waiting_environments;

  void OnTestProgramStart(const UnitTest& /*program*/) override;
  void OnTestIterationStart(const UnitTest& /*program*/, int /*iteration*/) override;
  void OnEnvironmentsTearDownStart(const UnitTest& /*program*/) override { pause_once(); }
  void OnTestIterationEnd(const UnitTest& /*program*/, int /*iteration*/) override { pause_once(); }
  void OnTestProgramEnd(const UnitTest& /*program*/) override { announce_turn(); }
  void OnTestPartResult(const TestPartResult& result) override;

 private:
  void pause_once();
};

Listener* listener;
TestSuite* open_suite;
bool is_running_test;
const char* phase;  // if the library is outside any test
jmp_buf in_begin_suite;

// Why no test may run, or none of the open suite.
const char* reason_for_program;
const char* reason_for_suite;

UnitTest& program() { return *UnitTest::GetInstance(); }

void report(const TestPartResult& result) {
  std::string message = result.summary();
  message.erase(message.find_last_not_of('\n') + 1);
  if (result.failed()) {
    if (phase != nullptr) message.append("\nThis was ").append(phase).append(".");
    report_failure(result.file_name(), result.line_number(), message.c_str());
  } else if (result.skipped() && is_running_test) {
    manx_skip(message.empty() ? "GTEST_SKIP" : message.c_str());
  }
}

// The library's own function for this is not in its headers.
__attribute__((noinline)) void call_catching(const char* place, void (*function)()) {
  phase = place;
#if GTEST_HAS_EXCEPTIONS
  try {
    function();
  } catch (const testing::AssertionException&) {  // NOLINT(bugprone-empty-catch): it has been reported
  } catch (const std::exception& error) {
    ADD_FAILURE_AT(nullptr, -1) << "C++ exception with description \"" << error.what() << "\" thrown.";
  } catch (...) {
    ADD_FAILURE_AT(nullptr, -1) << "Unknown C++ exception thrown.";
  }
#else
  function();
#endif
  phase = nullptr;
}

const char* reason_to_skip(const testing::TestResult& result) {
  for (int index = 0; index != result.total_part_count(); ++index) {
    const TestPartResult& part = result.GetTestPartResult(index);
    if (part.skipped()) return *part.summary() != 0 ? part.summary() : "GTEST_SKIP";
  }
  return nullptr;
}

// Only TestSuite::Run can make a suite the current one. It is left as soon as it comes to SetUpTestSuite.
void begin_suite(TestSuite& suite) {
  open_suite = &suite;
  const auto set_up = std::exchange(suite.set_up_tc_, [] { longjmp(in_begin_suite, 1); });
  if (setjmp(in_begin_suite) == 0) suite.Run();
  suite.set_up_tc_ = set_up;

  const testing::TestResult& result = suite.ad_hoc_test_result();
  call_catching("in SetUpTestSuite", [] { open_suite->RunSetUpTestSuite(); });
  reason_for_suite = result.Failed() ? "SetUpTestSuite failed" : reason_to_skip(result);
}

void Listener::OnTestProgramStart(const UnitTest& /*program*/) {
  if (has_paused()) return announce_turn();
  for (int index = 0; index != program().total_test_suite_count(); ++index) {
    TestSuite* suite = program().GetMutableTestSuite(index);
    for (TestInfo* info : suite->test_info_list_) tests.push_back({suite, info, info->should_run()});
  }
}

// The library's own loop then passes over every suite.
void Listener::OnTestIterationStart(const UnitTest& /*program*/, int /*iteration*/) {
  if (has_paused()) return;
  for (const ListedTest& test : tests) test.suite->set_should_run(false);
}

void Listener::pause_once() {
  if (has_paused()) return;
  for (const ListedTest& test : tests)
    test.suite->set_should_run(test.suite->should_run() || test.is_enabled);
  pause();
  phase = "after the last test";
}

// begin_program reports what fails before the runner listens.
void Listener::OnTestPartResult(const TestPartResult& result) {
  if (core::state.phase != core::Phase::before_start) report(result);
}

// Listeners hear of an end in reverse order, and of anything else in this one. So the user's cannot come
// between a failure and its report, as one would that throws.
__attribute__((constructor(101))) void install_listener() {
  // Users may wrap the default printer, so there must be one.
  program().listeners().SetDefaultResultPrinter(new testing::EmptyTestEventListener);
  listener = new Listener;
  program().listeners().Append(listener);
}

}  // namespace

// An environment waits for the first test, so that a listing does not set it up.
MANX_KEEP Environment* hold_environment(UnitTest* program, Environment* environment) __asm__(
    "__wrap__ZN7testing8UnitTest14AddEnvironmentEPNS_11EnvironmentE");
Environment* hold_environment(UnitTest* program, Environment* environment) {
  if (has_paused() || environment == nullptr) return add_environment(program, environment);
  listener->waiting_environments.push_back(environment);
  return environment;
}

size_t count_tests() { return listener->tests.size(); }

TestName name_of(size_t index) {
  const TestInfo& info = *listener->tests[index].info;
  return {info.test_suite_name(), info.name(), info.file(), static_cast<unsigned>(info.line())};
}

void begin_program(bool will_run_tests) {
  const testing::TestResult& result = program().ad_hoc_test_result();
  phase = "before the first test";
  for (int index = 0; index != result.total_part_count(); ++index) report(result.GetTestPartResult(index));
  phase = nullptr;
  // The library tears none down if it has no test to run.
  if (!will_run_tests || program().test_to_run_count() == 0) return;
  for (Environment* environment : listener->waiting_environments) {
    static Environment* latest;
    latest = add_environment(&program(), environment);
    call_catching("in the SetUp of an environment", [] { latest->SetUp(); });
  }
  reason_for_program = result.HasFatalFailure() ? "the set-up of the program failed" : reason_to_skip(result);
}

void run_test(size_t index) {
  const ListedTest& test = listener->tests[index];
  const char* reason = test.is_enabled              ? reason_for_program
                       : test.info->is_reportable() ? "it is disabled"
                                                    : "GoogleTest's filter or sharding leaves it out";
  if (reason == nullptr && open_suite != test.suite) {
    end_suite();
    begin_suite(*test.suite);
  }
  if (reason == nullptr) reason = reason_for_suite;
  if (reason != nullptr) {
    manx_skip(reason);
    return;
  }
  test.info->result_.Clear();
  is_running_test = true;
  test.info->Run();
  is_running_test = false;
}

void end_suite() {
  TestSuite* suite = open_suite;
  if (suite == nullptr) return;
  call_catching("in TearDownTestSuite", [] { std::exchange(open_suite, nullptr)->RunTearDownTestSuite(); });
  program().listeners().repeater()->OnTestSuiteEnd(*suite);
#ifndef GTEST_REMOVE_LEGACY_TEST_CASEAPI_
  program().listeners().repeater()->OnTestCaseEnd(*suite);
#endif
}

}  // namespace manx::adapter

#if defined(GTEST_HAS_DEATH_TEST) && GTEST_HAS_DEATH_TEST
// A death test in the style "threadsafe" would execute the image again, and so start a second runner. Each
// one begins with a call to this function, whose symbol is the same with every C++ library.
extern "C" bool __real__ZN7testing8internal10AlwaysTrueEv();
extern "C" MANX_KEEP bool __wrap__ZN7testing8internal10AlwaysTrueEv() {
  std::string& style = testing::GTEST_FLAG(death_test_style);
  if (style == "threadsafe") style = "fast";
  return __real__ZN7testing8internal10AlwaysTrueEv();
}
#endif
