// adapter.hpp: between the dispatcher and the adapter of a library that judges its own tests.
//
// Main runs as it was written, until the library is about to run its tests. The adapter pauses it there, and
// each test is then a call from the runner, in any order. After the last one, main goes on to its end.
#pragma once
#include <manx/detail/records.h>
#include <manx/detail/table.h>
#include <stddef.h>

// An adapter uses none of the short names of <manx/test.h>.
#define MANX_GUARD_SHORT_NAMES

// Enters the dispatcher. `framework` is a folder of the runner's frameworks/.
#define MANX_ADAPTER(framework)                                                                 \
  __asm__(MANX_RECORD(MANX_RECORD_FRAMEWORK, "0", "0", framework, MANX_NO_TEXT, MANX_NO_TEXT)); \
  MANX_ENTRY(MANX_SINGLE, MANX_RECORD_DISPATCHER, manx_adapter_entry,                           \
             MANX_SYMBOL_PREFIX framework MANX_SYMBOL_SEPARATOR "main", MANX_NO_TEXT) {         \
    manx::adapter::dispatch();                                                                  \
  }

namespace manx::adapter {

struct TestName {
  const char* suite;
  const char* name;
  const char* file;
  unsigned line;
};

// ---- Each adapter defines these. An index is below count_tests().

size_t count_tests();
TestName name_of(size_t index);

// Called once, before the first of its other calls that may fail a test.
void begin_program(bool will_run_tests);

// Sets the test's suite up first, unless that is the open one.
void run_test(size_t index);

// Tears the open suite down, if there is one.
void end_suite();

// ---- The dispatcher defines these.

void dispatch();

// Whether a board's death tests leave their statements out, so that the program is not restarted.
extern bool passes_over_deaths;

// Serves the runner, and returns when the program is to end. Only the first call does.
void pause();
bool has_paused();

// Tells the runner that the library has returned to main, which may wait for ever, or that main has called it
// again.
void announce_turn();

// `file` may be null.
void report_failure(const char* file, int line, const char* message);

}  // namespace manx::adapter
