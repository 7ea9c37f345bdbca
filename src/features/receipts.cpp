// receipts.cpp: within CHECK_RESETS, waits after each event until the runner says that it has it.
//
// A reset destroys what a UART or its driver still holds, and no port says how much that is. Interrupts stay
// as they are, since the driver may need them. A receipt is one byte, so a handler cannot make it overrun.
#include <manx/arch.h>
#include <manx/detail/expected_faults.h>
#include <manx/port.h>

#include "../core/link.hpp"
#include "../core/state.hpp"
#include "faulting_statements.hpp"

#ifdef __linux__

// The end of a process destroys nothing that it has written.
MANX_NOTHROW void manx_use_receipts() {}
MANX_NOTHROW void manx_await_receipt() {}

#else

using namespace manx::core;

namespace {

// A handler or another task may begin to wait during a wait. The latest receipt then serves them all.
volatile uint8_t latest_receipt;
uint8_t waiters;

void ask_for_receipt() {
  latest_receipt = manx::wire::receipt_for(next_token());
  send(MANX_FRAME_WAITING);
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

}  // namespace

MANX_NOTHROW void manx_use_receipts() { state.await_receipt = manx_await_receipt; }

MANX_NOTHROW void manx_await_receipt() {
  if (!manx::features::wants_receipts) return;
  uintptr_t earlier = manx_arch_lock();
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
