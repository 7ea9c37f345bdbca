// googletest_deaths.cpp: judges how a death test's statement ended in an earlier run, on a board.
#include <gtest/gtest.h>
#include <signal.h>
#include <string.h>

#include <sstream>
#include <string>

namespace manx::adapter {
namespace {

std::string& kept_deaths() {
  static std::string records;
  return records;
}

std::string describe_status(int status) {
  if (status == MANX_DEATH_BY_FAULT) return "Terminated by a fault";
  return (status & 0xff) != 0 ? "Terminated by signal " + std::to_string(status)
                              : "Exited with exit status " + std::to_string(status >> 8);
}

}  // namespace

void DeathTest::announce() const {
  const uintptr_t begun = manx_begin();
  manx_send_value(MANX_KIND_TEXT, output_.pattern.data(), output_.pattern.size());
  manx_send_string(MANX_KIND_TEXT, statement_);
  manx_send_value(MANX_KIND_UNSIGNED, &judged_parts_, sizeof judged_parts_);
  manx_noted(nullptr, MANX_IS_EXPECTED_OUTPUT, begun);
}

bool DeathTest::fail(const std::string& result) {
  failure_ = std::string("Death test: ") + statement_ + "\n    Result: " + result;
  return false;
}

bool DeathTest::recall_death() {
  has_survived_ = expectation.runs;
  if (has_survived_) return fail("failed to die.");
  if (judged_parts_ == 0) return false;
  const std::string& records = kept_deaths();
  for (size_t at = 0; at < records.size();) {
    memcpy(&death_, &records[at], sizeof death_);
    at += sizeof death_;
    const size_t size = death_.text_bytes != MANX_DEATH_TEXT_IS_LOST ? death_.text_bytes : 0;
    text_ = records.substr(at, size);
    at += size;
    if (death_.statements_after == manx_statements_left()) return true;
  }
  // An earlier statement has no record if it did not die, which has been reported.
  return manx_statements_left() == 0 && fail("the runner did not say how it died.");
}

void DeathTest::judge(bool has_expected_status) {
  if (!has_expected_status) {
    fail("died but not with expected exit code:\n            " + describe_status(status()));
  } else if (death_.text_bytes == MANX_DEATH_TEXT_IS_LOST) {
    fail("printed too much for a matcher. On a board, a test's matchers get " +
         std::to_string(MANX_DEATH_TEXT_BYTES) + " bytes in all. Use a regular expression.");
  } else if (output_.has_matcher && !output_.matcher.Matches(text_)) {
    std::ostringstream expected;
    output_.matcher.DescribeTo(&expected);
    fail("died but not with expected error.\n  Expected: " + expected.str() + "\nActual msg:\n" + text_);
  }
}

}  // namespace manx::adapter

// Each processor sorts its faults in its own way.
bool testing::KilledBySignal::operator()(int status) const {
  if (status != MANX_DEATH_BY_FAULT) return status == signal_ && status != 0;
  return signal_ == SIGSEGV || signal_ == SIGBUS || signal_ == SIGILL || signal_ == SIGFPE ||
         signal_ == SIGTRAP;
}

extern "C" void manx_keep_deaths(const uint8_t* size_and_records) {
  uint32_t size = 0;
  memcpy(&size, size_and_records, sizeof size);
  manx::adapter::kept_deaths().assign(reinterpret_cast<const char*>(size_and_records + sizeof size), size);
}
