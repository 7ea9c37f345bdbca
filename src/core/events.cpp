// events.cpp: tells the runner that a check failed, or what else the test has to say.
#include <manx/arch.h>
#include <manx/detail/calls.h>

#include "link.hpp"
#include "state.hpp"

#pragma weak manx_arch_hold_signals

using namespace manx::core;

namespace {

bool send_event(const void* site, int check, uintptr_t begun, unsigned frame) {
  const manx::wire::Event<uintptr_t> event{reinterpret_cast<uintptr_t>(site), static_cast<uintptr_t>(check)};
  send(frame, &event, sizeof event);
  manx_arch_unlock(begun);
  if (state.around_event != nullptr) state.around_event(true);
  return false;
}

}  // namespace

MANX_NOTHROW uintptr_t manx_begin() {
  const uintptr_t begun = manx_arch_lock();
  if (manx_arch_hold_signals != nullptr) manx_arch_hold_signals();
  if (state.phase == Phase::before_start) repair_link();
  // If memory has been overwritten, the first frame will say so.
  if (state.around_event != nullptr && is_link_intact()) state.around_event(false);
  return begun;
}

// A debugger stops here, and reads `site`. It must be one place, since a core may have one breakpoint to
// spare.
MANX_NOTHROW __attribute__((noinline)) bool manx_failed(const void* site, int check, uintptr_t begun) {
  // The runner is not listening for a test's failure now, and a halt cannot be missed.
  if (state.phase < Phase::running) manx_arch_halt(MANX_CAUSE_STRAY_CHECK, 0);
  state.phase = Phase::failed;
  return send_event(site, check, begun, MANX_FRAME_FAILED);
}

MANX_NOTHROW bool manx_noted(const void* site, int check, uintptr_t begun) {
  return send_event(site, check, begun, MANX_FRAME_NOTED);
}

MANX_NOTHROW void manx_send_string(int kind, const char* text) {
  size_t size = 0;
  while (text != nullptr && size < MANX_WIRE_WINDOW_BYTES && text[size] != 0) ++size;
  manx_send_value(text != nullptr ? kind : MANX_KIND_NULL, text, size);
}

MANX_NOTHROW bool manx_true(int value) {
  return value != 0 || manx_failed(__builtin_return_address(0), MANX_IS_TRUE, manx_begin());
}

MANX_NOTHROW bool manx_false(int value) {
  return value == 0 || manx_failed(__builtin_return_address(0), MANX_IS_FALSE, manx_begin());
}

MANX_NOTHROW bool manx_fail(const char* why) {
  const uintptr_t begun = manx_begin();
  manx_send_string(MANX_KIND_TEXT, why);
  return manx_failed(__builtin_return_address(0), MANX_IS_MESSAGE, begun);
}

MANX_NOTHROW bool manx_skip(const char* why) {
  const uintptr_t begun = manx_begin();
  state.skipping = true;
  manx_send_string(MANX_KIND_TEXT, why);
  return send_event(__builtin_return_address(0), MANX_IS_MESSAGE, begun, MANX_FRAME_SKIPPED);
}

MANX_NOTHROW bool manx_assume(bool value) {
  if (value) return true;
  state.skipping = true;
  return send_event(__builtin_return_address(0), MANX_IS_ASSUME, manx_begin(), MANX_FRAME_SKIPPED);
}

MANX_NOTHROW bool manx_missed(ManxCheck check, bool something_else_happened) {
  const uintptr_t begun = manx_begin();
  manx_send_value(MANX_KIND_BOOL, &something_else_happened, sizeof something_else_happened);
  return manx_failed(__builtin_return_address(0), check, begun);
}
