// cpputest.cpp: runs CppUTest's tests one at a time, and passes on the failures that it reports.
//
// It is compiled with -fno-access-control, to read the options that main gave the registry. It allocates
// nothing while a test runs, which would be taken for a leak.
#include <CppUTest/TestHarness.h>
// It needs the header above.
#include <CppUTest/PlatformSpecificFunctions.h>
#include <CppUTest/TestOutput.h>
#include <CppUTest/TestRegistry.h>
#undef new
#include <manx/detail/calls.h>

#include "adapter.hpp"

#if defined(__cpp_exceptions) && !defined(__linux__)
#include <cxxabi.h>

#include <exception>
#define MANX_MAY_LACK_UNWIND_TABLES
#endif

MANX_ADAPTER("cpputest")

namespace manx::adapter {
namespace {

// Takes the place of main's own, whose output would print each failure a second time.
class ReportingResult : public TestResult {
 public:
  explicit ReportingResult(const TestResult& mains) : TestResult(mains) {}

  void addFailure(const TestFailure& failure) override {
    ++failureCount_;
    report_failure(failure.getFileName().asCharString(), static_cast<int>(failure.getFailureLineNumber()),
                   failure.getMessage().asCharString());
  }

  void testsStarted() override {}
  void testsEnded() override {}
  void currentGroupStarted(UtestShell* /*test*/) override {}
  void currentGroupEnded(UtestShell* /*test*/) override {}
  void currentTestStarted(UtestShell* /*test*/) override {}
  void currentTestEnded(UtestShell* /*test*/) override {}

  void copy_counts_to(TestResult& mains) const {
    mains.testCount_ = testCount_;
    mains.runCount_ = runCount_;
    mains.checkCount_ = checkCount_;
    mains.failureCount_ = failureCount_;
    mains.filteredOutCount_ = filteredOutCount_;
    mains.ignoredCount_ = ignoredCount_;
  }
};

TestRegistry* registry;
TestResult* result;
UtestShell** tests;
size_t test_count;

class PausingRegistry : public TestRegistry {
 public:
  // A toolchain may have no <new>.
  static void* operator new(size_t /*size*/, TestRegistry* place) { return place; }

  void runAllTests(TestResult& mains) override {
    ReportingResult reporting(mains);
    if (has_paused()) {
      announce_turn();
      TestRegistry::runAllTests(reporting);
    } else {
      result = &reporting;
      tests = static_cast<UtestShell**>(__builtin_alloca(countTests() * sizeof(void*)));
      for (UtestShell* test = getFirstTest(); test != nullptr; test = test->getNext())
        tests[test_count++] = test;
      pause();
      ++currentRepetition_;
    }
    reporting.copy_counts_to(mains);
    announce_turn();
  }
};

// The default registry itself is replaced, since the library goes back to that one after a test has used
// another.
__attribute__((constructor(101))) void install_registry() {
  static_assert(sizeof(PausingRegistry) == sizeof(TestRegistry),
                "it must fit in the place of the default one");
  registry = new (TestRegistry::getCurrentRegistry()) PausingRegistry;
}

#ifdef MANX_MAY_LACK_UNWIND_TABLES
std::terminate_handler earlier_handler;

// A mock fails by throwing, and on a board no exception gets through the C code that called it. The test then
// ends as it does after a check in C.
void leave_failed_test() {
  bool has_failed = false;
  try {
    if (abi::__cxa_current_exception_type() != nullptr) throw;
  } catch (const CppUTestFailedException&) {
    has_failed = true;
  } catch (...) {  // NOLINT(bugprone-empty-catch): the earlier handler reports it
  }
  if (!has_failed) earlier_handler();
  abi::__cxa_end_catch();
  PlatformSpecificLongJmp();
}
#endif

}  // namespace

size_t count_tests() { return test_count; }

TestName name_of(size_t index) {
  const UtestShell& test = *tests[index];
  return {test.group_, test.name_, test.file_, static_cast<unsigned>(test.lineNumber_)};
}

// The library takes a run with no test for a failure, and the runner has its own rule for that.
void begin_program(bool will_run_tests) {
  if (!will_run_tests) result->countIgnored();
#ifdef MANX_MAY_LACK_UNWIND_TABLES
  earlier_handler = std::set_terminate(leave_failed_test);
#endif
}

void run_test(size_t index) {
  UtestShell& test = *tests[index];
  if (registry->runInSeperateProcess_) test.setRunInSeperateProcess();
  if (registry->runIgnored_) test.setRunIgnored();
  result->countTest();
  if (!test.shouldRun(registry->groupFilters_, registry->nameFilters_)) {
    // Counted as filtered out, it would fail a program that has no other test.
    result->countIgnored();
    manx_skip("main's filter leaves it out");
    return;
  }
  if (!test.willRun()) manx_skip("it is ignored");
  test.runOneTest(registry->getFirstPlugin(), *result);
}

void end_suite() {}

}  // namespace manx::adapter
