// asking.cpp: puts a manual test's question to the operator, and waits for as long as that takes.
#include <manx/arch.h>
#include <manx/detail/calls.h>

#include "link.hpp"
#include "state.hpp"

using namespace manx::core;

MANX_NOTHROW bool manx_ask(ManxCheck question, const char* text, double* number) {
  const void* site = __builtin_return_address(0);
  const uintptr_t begun = manx_begin();
  manx_send_string(MANX_KIND_TEXT, text);
  // The answer comes in place of a receipt.
  const manx::wire::Event<uintptr_t> event{reinterpret_cast<uintptr_t>(site),
                                           static_cast<uintptr_t>(question)};
  send(MANX_FRAME_NOTED, &event, sizeof event);
  manx_arch_unlock(begun);

  // Interrupts are on meanwhile, so whatever the operator is to look at keeps running.
  Command command;
  do {
    receive_command(command);
    adopt_token(command.token);
    if (command.type == MANX_COMMAND_RESTART && command.count == 0) manx_arch_restart();
    send(command.type == MANX_COMMAND_ANSWER ? MANX_FRAME_STARTED : MANX_FRAME_IDLE);
  } while (command.type != MANX_COMMAND_ANSWER);
  if (state.around_event != nullptr) state.around_event(true);

  const uint32_t halves[] = {static_cast<uint32_t>(command.setup), static_cast<uint32_t>(command.teardown)};
  __builtin_memcpy(number, halves, sizeof *number);
  if (command.count == MANX_ANSWER_NO) {
    const uintptr_t failing = manx_begin();
    manx_send_string(MANX_KIND_TEXT, text);
    manx_failed(site, question, failing);
  }
  if (command.count == MANX_ANSWER_LEAVE) state.skipping = true;
  return command.count != MANX_ANSWER_LEAVE;
}
