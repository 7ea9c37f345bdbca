// receipts.cpp: within CHECK_RESETS, waits after each event until the runner says that it has it.
//
// A reset destroys what a UART or its driver still holds, and no port says how much that is. Interrupts stay
// as they are, since the driver may need them. A receipt is one byte, so a handler cannot make it overrun.
//
// A watchdog does not wait for a receipt. So each message first notes its number in a word of RAM, the
// witness, which the runner reads after the reset.
#include <manx/arch.h>
#include <manx/detail/expected_faults.h>
#include <manx/port.h>

#include "../core/link.hpp"
#include "../core/state.hpp"
#include "faulting_statements.hpp"

#ifdef __linux__

// The end of a process destroys nothing that it has written.
MANX_NOTHROW void manx_use_receipts(uintptr_t* /*room*/) {}
MANX_NOTHROW void manx_await_receipt() {}

#else

#pragma weak manx_arch_spare_word
#pragma weak manx_arch_sync_memory

using namespace manx::core;

// Manx's own linker script has it. Nothing clears that word, as start-up code does the stack of a task.
extern "C" __attribute__((weak)) uintptr_t manx_lowest_stack_word[] __asm__("manx_stack_bottom");

namespace {

uintptr_t* witness;
bool is_on_handlers_stack;
bool is_written;  // in the present statement

// A handler or another task may begin to wait during a wait. The latest receipt then serves them all.
volatile uint8_t latest_receipt;
uint8_t waiters;

void ask_for_receipt() {
  latest_receipt = manx::wire::receipt_for(next_token());
  send(MANX_FRAME_WAITING, static_cast<const void*>(&witness), sizeof witness);
}

// A greeting may be older than the request, so the wait goes on, and so does the count of frames.
void obey_while_waiting(const Command& command) {
  if (command.type == MANX_COMMAND_RESTART) manx_arch_restart();
  const uintptr_t earlier = manx_arch_lock();
  const uint32_t own_token = next_token();
  adopt_token(command.token);
  send(MANX_FRAME_IDLE);
  adopt_token(own_token);
  manx_arch_unlock(earlier);
}

void write_witness(uint32_t counter) {
  is_written = true;
  // A handler's frames may reach that far.
  if (is_on_handlers_stack && manx_arch_is_foreign() &&
      reinterpret_cast<uintptr_t>(__builtin_frame_address(0)) <= reinterpret_cast<uintptr_t>(witness + 16))
    return;
  *static_cast<volatile uintptr_t*>(witness) = manx::wire::witness_for(counter);
  if (manx_arch_sync_memory != nullptr) manx_arch_sync_memory(witness, sizeof *witness);
}

void around_event(bool is_sent) {
  if (is_sent) return manx_await_receipt();
  // A test that is leaving has given up its stack.
  if (manx::features::wants_receipts && !state.leaving) write_witness(next_token());
}

}  // namespace

MANX_NOTHROW void manx_use_receipts(uintptr_t* room) {
  uintptr_t* const spare = manx_arch_spare_word != nullptr ? manx_arch_spare_word() : nullptr;
  witness = manx_lowest_stack_word != nullptr ? manx_lowest_stack_word : spare != nullptr ? spare : room;
  is_on_handlers_stack = witness == spare;
  is_written = false;
  state.around_event = around_event;
}

MANX_NOTHROW void manx_await_receipt() {
  if (!manx::features::wants_receipts) return;
  uintptr_t earlier = manx_arch_lock();
  // So the runner can tell a statement that sent nothing from a word that did not last.
  if (!is_written) write_witness(next_token() - 1);
  ++waiters;
  ask_for_receipt();
  manx_arch_unlock(earlier);

  Command command;
  auto* const bytes = reinterpret_cast<uint8_t*>(&command);
  do {
    command.mark = 0;
    manx_hostops_read(bytes, 1);
    if (receive_rest(command)) obey_while_waiting(command);
  } while (command.mark != latest_receipt);

  earlier = manx_arch_lock();
  // This wait has taken the byte that the others need.
  if (--waiters != 0) ask_for_receipt();
  // A SKIP may leave the statement without passing its end.
  if (state.skipping) manx::features::wants_receipts = false;
  manx_arch_unlock(earlier);
}

#endif
