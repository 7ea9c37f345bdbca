// dispatcher.cpp: takes the runner's requests, and follows main to its end. Link it with
// --wrap=main,--wrap=exit.
#include <manx/arch.h>
#include <manx/detail/adapter_requests.h>
#include <manx/detail/calls.h>
#include <manx/detail/hooks.h>
#include <manx/port.h>
#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "../core/state.hpp"
#include "adapter.hpp"

extern "C" {
int __real_main(int count, char** words, char** environment);
[[noreturn]] void __real_exit(int status);
#ifdef __linux__
void __cxa_finalize(void* library);
extern void* __dso_handle;
#else
void __call_exitprocs(int status, void* library);
#endif
}

// Each test is a call with arguments, so only a batch holds several.
__asm__(MANX_HOOK_ENTRY("batch"));

namespace manx::adapter {
namespace {

jmp_buf* paused_at;
bool has_begun;
bool is_ending;
bool has_ended;
bool has_failed;

// A frame costs far more than a byte, so many tests share one.
class ListWriter {
 public:
  ListWriter() = default;
  ListWriter(const ListWriter&) = delete;
  ~ListWriter() { flush(); }

  void add(const char* text, char end) {
    for (; *text != 0; ++text) put(*text);
    put(end);
  }

 private:
  void put(char byte) {
    if (size_ == sizeof bytes_) flush();
    bytes_[size_++] = byte;
  }

  void flush() {
    const uintptr_t begun = manx_begin();
    manx_send_value(MANX_KIND_BYTES, bytes_, size_);
    manx_noted(nullptr, MANX_IS_ANNOUNCEMENT, begun);
    size_ = 0;
  }

  char bytes_[8 * MANX_WIRE_PAYLOAD_BYTES];
  size_t size_ = 0;
};

// A file's name is left out if it is that of the test before.
void list_tests() {
  ListWriter writer;
  const char* file = "";
  for (size_t index = 0; index != count_tests(); ++index) {
    const TestName test = name_of(index);
    char line[12];
    snprintf(line, sizeof line, "%u", test.line);
    writer.add(test.suite, '.');
    writer.add(test.name, 0);
    writer.add(line, 0);
    writer.add(strcmp(test.file, file) != 0 ? test.file : "", 0);
    file = test.file;
  }
}

uint32_t crc_of_name(size_t index) {
  const TestName test = name_of(index);
  const char* const parts[] = {test.suite, ".", test.name};
  auto crc = static_cast<uint32_t>(count_tests());
  for (const char* part : parts)
    crc = manx_wire_crc(crc, reinterpret_cast<const uint8_t*>(part), strlen(part));
  return crc;
}

// Mocks that are static are verified by exit handlers, and so are those that have leaked. They run as part of
// the last request, since a board never exits.
[[noreturn]] void end_program(int status) {
  is_ending = false;
  has_ended = true;
  announce_turn();
  // Most mains return their number of failures, which is no news.
  if (status != 0 && !has_failed) {
    char message[40];
    snprintf(message, sizeof message, "main ended with status %d", status);
    report_failure(nullptr, 0, message);
  }
#ifdef __linux__
  __cxa_finalize(&__dso_handle);
#else
  __call_exitprocs(status, nullptr);
#endif
  // This ends the request. A PC process then exits, which runs the handlers of shared libraries.
  manx_main();
  __builtin_unreachable();
}

// The place 0 stands for a program that has no tests.
bool is_as_listed(size_t place, uint32_t crc) {
  return place == 0 ? count_tests() == 0 : place <= count_tests() && crc_of_name(place - 1) == crc;
}

void announce_new_program() {
  const uintptr_t begun = manx_begin();
  manx_send_value(MANX_KIND_BYTES, "", 1);
  manx_noted(nullptr, MANX_IS_ANNOUNCEMENT, begun);
}

}  // namespace

bool passes_over_deaths;

void dispatch() {
  if (has_ended) return;
  uint32_t request[2];
  memcpy(request, manx_next_argument(MANX_KIND_UNSIGNED), sizeof request);
  if (!has_paused())
    return report_failure(nullptr, 0,
                          "main called manx_main. Have it run the library's tests, which calls that");
  if ((request[0] & MANX_ADAPTER_LIST) != 0) return list_tests();

  const size_t place = request[0] & MANX_ADAPTER_PLACE;
  if ((request[0] & MANX_ADAPTER_NO_TEST) == 0 && !is_as_listed(place, request[1])) {
    return report_failure(nullptr, 0,
                          "the program has other tests than when they were listed. Give them the same names "
                          "and order at each start");
  }
  passes_over_deaths = (request[0] & MANX_ADAPTER_PASSES_OVER_DEATHS) != 0;
  const bool is_first = !has_begun;
  has_begun = true;
  if (is_first) begin_program(place != 0);
  if (place != 0) run_test(place - 1);
  // Not before the test, whose rerun must repeat the messages that came before an expected fault.
  if (is_first) announce_new_program();
  if ((request[0] & MANX_ADAPTER_ENDS_SUITE) != 0) end_suite();
  if ((request[0] & MANX_ADAPTER_ENDS_PROGRAM) == 0) return;
  is_ending = true;
  longjmp(*paused_at, 1);
}

__attribute__((noinline)) void pause() {
  if (has_paused()) return;
  jmp_buf here;
  paused_at = &here;
  if (setjmp(here) == 0) manx_main();
}

bool has_paused() { return paused_at != nullptr; }

void announce_turn() { manx_noted(nullptr, MANX_IS_ANNOUNCEMENT, manx_begin()); }

void report_failure(const char* file, int line, const char* message) {
  has_failed = true;
  // With no test to blame, the runner shows only what was printed.
  if (core::state.phase < core::Phase::running)
    printf("%s:%d: %s\n", file != nullptr ? file : "", line, message);
  const uintptr_t begun = manx_begin();
  manx_send_value(MANX_KIND_TEXT, message, strlen(message));
  manx_send_value(MANX_KIND_TEXT, file, file != nullptr ? strlen(file) : 0);
  manx_send_value(MANX_KIND_SIGNED, &line, sizeof line);
  manx_failed(__builtin_return_address(0), MANX_IS_REPORTED, begun);
}

}  // namespace manx::adapter

extern "C" [[noreturn]] MANX_KEEP void __wrap_exit(int status) {
  // A death test's child may exit too.
  if (manx::adapter::is_ending && !manx_arch_is_foreign()) manx::adapter::end_program(status);
  __real_exit(status);
}

// Any arguments were meant for the runner, and a board's start-up code gives none.
extern "C" MANX_KEEP int __wrap_main([[maybe_unused]] int count, [[maybe_unused]] char** given,
                                     [[maybe_unused]] char** environment) {
#ifdef __linux__
  char* words[] = {given[0], nullptr};
#else
  static char name[] = "tests";
  char* words[] = {name, nullptr};
  environment = &words[1];
  // newlib-nano registers no static destructor unless this function is linked.
  atexit([] {});
#endif
  __wrap_exit(__real_main(1, words, environment));
}
