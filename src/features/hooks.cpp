// hooks.cpp: stands in for a test's SETUP and TEARDOWN, and calls the features' hooks around them.
#include "hooks.hpp"

#include <manx/arch.h>

#include "../core/state.hpp"

using namespace manx::core;

extern "C" void manx_open_hook();

namespace {

// The runner's copy lies on the stack, which a test that ends abruptly gives up.
manx::wire::Hooks hooks;
const uint8_t* stack_base;

const Entry* entry_at(int32_t offset) {
  const uintptr_t origin = reinterpret_cast<uintptr_t>(manx_open_hook) & ~uintptr_t{3};
  return offset != 0 ? reinterpret_cast<const Entry*>(origin + static_cast<uintptr_t>(offset)) : nullptr;
}

void call_hook(int32_t offset, bool is_before) {
  if (offset != 0) reinterpret_cast<void (*)(bool)>(function_of(entry_at(offset)))(is_before);
}

}  // namespace

const uint8_t* manx::features::test_stack_base() { return stack_base; }

extern "C" MANX_KEEP void manx_open_hook() {
  __builtin_memcpy(&hooks, state.arguments, sizeof hooks);
  stack_base = state.arguments + (hooks.is_scenario != 0 ? sizeof hooks : 0);
  if (hooks.has_arguments != 0) state.arguments += sizeof hooks;
  for (const int32_t hook : hooks.features) call_hook(hook, true);
  call(entry_at(hooks.setup));
}

extern "C" MANX_KEEP void manx_close_hook() {
  if (const Entry* teardown = entry_at(hooks.teardown)) {
    // If the TEARDOWN ends the test, the core comes here again.
    hooks.teardown = 0;
    state.teardown = entry_at(hooks.close);
    call(teardown);
    state.teardown = nullptr;
  }
  for (size_t count = MANX_WIRE_HOOKS; count != 0; --count) {
    const int32_t hook = hooks.features[count - 1];
    hooks.features[count - 1] = 0;
    call_hook(hook, false);
  }
  if (manx::features::after_hooks != nullptr) manx::features::after_hooks();
}
