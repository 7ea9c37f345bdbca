// serve.cpp: the loop that takes the runner's commands, and the ways that a test comes back to it.
#include <manx/arch.h>
#include <manx/detail/calls.h>
#include <manx/detail/records.h>
#include <manx/port.h>

#include "link.hpp"
#include "state.hpp"

#ifndef MANX_BOARD_NAME
#define MANX_BOARD_NAME
#endif
#define MANX_BOARD_TEXT(...) MANX_EXPAND_QUOTE(MANX_QUOTE(__VA_ARGS__))
__asm__(MANX_RECORD(MANX_RECORD_IMAGE, "manx_main", MANX_EXPAND_QUOTE(MANX_WIRE_VERSION), "", MANX_NO_TEXT,
                    MANX_BOARD_TEXT(MANX_BOARD_NAME)));

// `manx stamp` fills this in.
__asm__(".pushsection " MANX_SECTION_SOURCES "\n.byte 0\n.popsection");

// Linked only if a C++ test can end itself by throwing.
extern "C" __attribute__((weak)) void manx_call_catching(void (*test)());

namespace manx::core {

State state;

void call(const Entry* entry) {
  if (entry == nullptr) return;
  const auto function = reinterpret_cast<void (*)()>(function_of(entry));
  if (manx_call_catching != nullptr) {
    manx_call_catching(function);
  } else {
    function();
  }
}

void tear_down() {
  const Entry* teardown = state.teardown;
  state.teardown = nullptr;
  call(teardown);
  manx_arch_test_ended();
}

namespace {

void run(const Command& command) {
  auto* arguments = static_cast<uint8_t*>(
      __builtin_alloca_with_align(command.argument_bytes + size_t{MANX_WIRE_CRC_BYTES}, 16 * sizeof(void*)));
  if (command.argument_bytes != 0 && !receive_checked(arguments, command.argument_bytes, command.token))
    return;
  state.arguments = arguments;
  state.phase = Phase::running;
  send(MANX_FRAME_STARTED);

  const auto* entry = reinterpret_cast<const Entry*>(command.address);
  const auto* end_of_list = static_cast<int16_t*>(static_cast<void*>(arguments + command.argument_bytes));
  for (intptr_t index = -static_cast<intptr_t>(command.count); index != 0;) {
    run_test(reinterpret_cast<const Entry*>(command.setup), entry,
             reinterpret_cast<const Entry*>(command.teardown));
    state.phase = ++index != 0 ? Phase::running : Phase::idle;
    // After the last test of a list this reads the CRC, to no effect.
    entry += command.type == MANX_COMMAND_RUN ? 1 : end_of_list[index];
    send(MANX_FRAME_ENDED);
  }
}

// On a PC, a thread or child may be sending while a command is on its way. Where the token only continues the
// count, to go back to it would make their frames look damaged, and the runner would drop them.
void take_token(const Command& command) {
#ifdef MANX_ARCH_IS_PROCESS
  if (command.type >= MANX_COMMAND_RUN ||
      (command.type == MANX_COMMAND_RESTART && command.count == MANX_RESTART_RESET)) {
    constexpr uint32_t max_frames_ahead = 1 << 16;
    const uintptr_t earlier = manx_arch_lock();
    if (next_token() - command.token > max_frames_ahead) adopt_token(command.token);
    return manx_arch_unlock(earlier);
  }
#endif
  adopt_token(command.token);
}

// Announces the target's state with `frame`, and repeats it whenever it is greeted.
[[noreturn]] void serve(unsigned frame, const void* payload, size_t size) {
  send(frame, payload, size);
  for (;;) {
    Command command;
    receive_command(command);
    take_token(command);
    const auto* memory = reinterpret_cast<const uint8_t*>(command.address);
    if (command.type == MANX_COMMAND_GREET) {
      send(frame, payload, size);
    } else if (command.type >= MANX_COMMAND_PAD) {
      if (frame == MANX_FRAME_HALTED) continue;
      frame = MANX_FRAME_IDLE;
      if (command.type == MANX_COMMAND_PAD) {
        state.padding_blocks = static_cast<uint8_t>(command.count);
      } else if (command.type == MANX_COMMAND_RUN_BATCH) {
        reinterpret_cast<void (*)(const Command&)>(
            function_of(reinterpret_cast<const Entry*>(command.address)))(command);
      } else {
        run(command);
      }
    } else if (command.type == MANX_COMMAND_READ) {
      manx_send_value(MANX_KIND_BYTES, memory, command.count);
    } else if (command.type == MANX_COMMAND_DIGEST) {
      const uint32_t digest = digest_of(memory, command.count);
      manx_send_value(MANX_KIND_UNSIGNED, &digest, sizeof digest);
    } else if (command.type == MANX_COMMAND_RESTART) {
#ifdef MANX_ARCH_IS_PROCESS
      if (command.count != MANX_RESTART_RESET) {
        manx_arch_replace_process(command.count, frame);
        continue;
      }
#endif
      manx_arch_restart();
    }
  }
}

[[noreturn]] void finish_leaving(unsigned frame) {
  tear_down();
  state.leaving = frame == MANX_FRAME_CANNOT_UNWIND;
  state.phase = Phase::idle;
  serve(frame, nullptr, 0);
}

}  // namespace
}  // namespace manx::core

using namespace manx::core;

MANX_KEEP uintptr_t manx_task_stack;

MANX_KEEP void manx_main() { manx_arch_start(); }

MANX_KEEP void manx_core_serve() {
  // A test that calls manx_main has ended, and its caller's stack is kept. A Unity main does that.
  if (state.phase >= Phase::running) finish_leaving(MANX_FRAME_ENDED);
  repair_link();
  state.phase = Phase::idle;
  const manx::wire::Hello<uintptr_t> hello{MANX_WIRE_VERSION, reinterpret_cast<uintptr_t>(manx_main),
                                           manx_task_stack};
  serve(MANX_FRAME_BOOTED, &hello, sizeof hello);
}

MANX_KEEP void manx_core_unwound() { finish_leaving(MANX_FRAME_LEFT); }

MANX_KEEP void manx_core_halt(const void* halt) {
  repair_link();
  serve(MANX_FRAME_HALTED, halt, sizeof(manx::wire::Halt<uintptr_t>));
}

void manx_core_print(const uint8_t* bytes, size_t count) {
  if (state.phase == Phase::before_start) repair_link();
  manx_hostops_write(bytes, count);
}

MANX_NOTHROW bool manx_in_own_context() { return !manx_arch_is_foreign(); }

void manx_leave() {
  if (manx_arch_is_foreign()) manx_arch_halt(MANX_CAUSE_CANNOT_LEAVE, 0);
  state.leaving = true;
  manx_arch_unwind();
  finish_leaving(MANX_FRAME_CANNOT_UNWIND);
}

MANX_KEEP void manx_assert_failed() { manx_arch_halt(MANX_CAUSE_ASSERT, 0); }
