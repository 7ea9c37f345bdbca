// start.cpp: sets a PC image up before any of the user's code runs.
#include <manx/arch.h>
#include <manx/fork_server.h>
#include <stdio.h>
#include <string.h>

#include "process.hpp"

namespace manx::arch {
namespace {

thread_local Shared* memory_at_start;
thread_local bool serves_forks;
int keeper;

// A program that a test starts must not take itself for this image.
void drop_variable(char** environment, const char* value) {
  while (value < *environment || value > *environment + strlen(*environment)) ++environment;
  for (; *environment != nullptr; ++environment) environment[0] = environment[1];
}

// This comes before the constructors of shared libraries, so that a crash there is reported too. Even the C
// library has not been set up yet.
void start_early(int /*count*/, char** words, char** environment) {
  memory_at_start = static_cast<Shared*>(map_memory(sizeof(Shared), MAP_SHARED));
  if (memory_at_start == nullptr) end_process(1);
  if (const char* role = variable_in(environment, MANX_FORK_SERVER_VARIABLE)) {
    serves_forks = strcmp(role, "0") != 0;
    drop_variable(environment, role);
  } else {
    start_own_runner(words, environment, *memory_at_start);
  }
  manx_core_print(nullptr, 0);
  claim_process(nullptr);
  catch_signals();
}

// This comes after them, so that a restart does not pay for them again, and before the image's own.
void start_process() {
  // Nothing is then left in a buffer when a test crashes or hangs.
  setvbuf(stdout, nullptr, _IONBF, 0);
  catch_signals();  // a library may have taken some
  catch_exits();
  watch_forks();
  if (serves_forks) serve_forks(*memory_at_start);
  claim_process(memory_at_start);
}

__attribute__((used, section(".preinit_array"))) void (*early_entry)(int, char**, char**) = start_early;
// Users' priorities start at 101. It is not const, since --coverage puts a writable entry in this section.
__attribute__((used, section(".init_array.00100"))) void (*process_entry)() = start_process;

}  // namespace

const char* variable_in(char* const* environment, const char* name) {
  const size_t length = strlen(name);
  for (; *environment != nullptr; ++environment) {
    if (strncmp(*environment, name, length) == 0 && (*environment)[length] == '=')
      return *environment + length + 1;
  }
  return nullptr;
}

int link_keeper() { return keeper; }
void set_link_keeper(int id) { keeper = id; }

}  // namespace manx::arch
