// expected_faults.cpp: announces each statement that is to fault, or passes over one that already has.
#include <manx/arch.h>
#include <manx/detail/expected_faults.h>
#include <manx/port.h>

#include "../core/link.hpp"
#include "../core/state.hpp"
#include "faulting_statements.hpp"

// The adapter of GoogleTest has it, on a board.
extern "C" __attribute__((weak)) void manx_keep_deaths(const uint8_t* size_and_records);

namespace {

// A stray write must not make a statement pass without running, so `left` and `seal` add up to 0.
struct {
  uint32_t left;
  uint32_t seal;
  uint32_t places_crc;
} to_pass_over;

// The same in every run, wherever the image is loaded. A caller in a shared library moves, and is left out.
uint32_t place_of_statement(uintptr_t site, uintptr_t caller) {
  constexpr uintptr_t reach = 1 << 24;
  const uintptr_t distance = caller - site + reach;
  const uintptr_t offset = site - reinterpret_cast<uintptr_t>(manx_main);
  return static_cast<uint32_t>(offset * 0x9e3779b1 + (distance < 2 * reach ? distance : 0));
}

}  // namespace

// The runner calls this before it runs a test again.
extern "C" MANX_KEEP void manx_pass_over_hook() {
  __builtin_memcpy(&to_pass_over.left, manx::core::state.arguments, sizeof to_pass_over.left);
  to_pass_over.seal = 0 - to_pass_over.left;
  to_pass_over.places_crc = 0;
  if (manx_keep_deaths != nullptr) manx_keep_deaths(manx::core::state.arguments + sizeof to_pass_over.left);
}

MANX_NOTHROW uint32_t manx_statements_left() { return to_pass_over.left; }

MANX_NOTHROW bool manx_expect(ManxExpectation* expectation, const void* caller) {
  const void* site = __builtin_return_address(0);
  const uint32_t place =
      place_of_statement(reinterpret_cast<uintptr_t>(site), reinterpret_cast<uintptr_t>(caller));
  // The runner tells output that a rerun repeats by where it stands among the frames.
  manx_arch_flush();

  const uintptr_t begun = manx_begin();
  if (to_pass_over.left + to_pass_over.seal != 0) manx_arch_halt(MANX_CAUSE_OVERWRITTEN, 0);
  expectation->runs = to_pass_over.left == 0;
  if (expectation->runs) {
    const manx::wire::Event<uintptr_t> event{reinterpret_cast<uintptr_t>(site), expectation->check};
    manx_send_value(MANX_KIND_UNSIGNED, &place, sizeof place);
    manx::core::send(MANX_FRAME_EXPECTING, &event, sizeof event);
  }
  if (manx::features::on_faulting_statement != nullptr)
    manx::features::on_faulting_statement(expectation->runs);
  if (!expectation->runs) {
    uint32_t& crc = to_pass_over.places_crc;
    crc = manx_wire_crc(crc, reinterpret_cast<const uint8_t*>(&place), sizeof place);
    ++to_pass_over.seal;
    if (--to_pass_over.left == 0) {
      manx_send_value(MANX_KIND_UNSIGNED, &crc, sizeof crc);
      return manx_noted(site, MANX_IS_PASSED_OVER, begun);
    }
  }
  manx::features::wants_receipts = expectation->runs && expectation->check == MANX_IS_RESETS;
  manx_arch_unlock(begun);
  return expectation->runs;
}

MANX_NOTHROW void manx_expect_end(const ManxExpectation* expectation) {
  if (expectation->runs) manx_failed(__builtin_return_address(0), expectation->check, manx_begin());
  manx::features::wants_receipts = false;
}
