// program.hpp: what the objects of a link say about a Unity program: who runs its tests, and which they are.
#pragma once
#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "elf/elf_file.hpp"
#include "frameworks/unity/compiled_file.hpp"
#include "linker/object_file.hpp"

namespace manx::unity {

// A function that looks like a test, or one row of it.
struct CompiledTest {
  CompiledFunction function;
  std::string source;  // the file that was compiled, which names its suite
  CompiledRow row;     // empty for the function itself
};

// The symbols of a mock's functions.
struct Mock {
  std::string init;
  std::string verify;
  std::string destroy;
};

struct Program {
  // The suite's own code calls UNITY_BEGIN and runs the tests. Otherwise Manx runs `tests`.
  bool has_own_runner = false;
  std::string runner_source;
  bool has_main = false;
  // What a framework's main would call, if the program has no main.
  std::string setup_symbol;
  std::string loop_symbol;
  bool has_empty_loop = false;  // a sketch's loop() that calls nothing and uses no variable

  std::vector<CompiledTest> tests;  // by file, then line
  // Those that only the suite's own code can run.
  std::vector<CompiledTest> left_to_suite;
  // Those of them that main can run as tests, and that the runner reports if it does not.
  std::vector<CompiledTest> offered;
  std::vector<RunRecord> runs;
  bool may_read_names = false;  // from the variable Unity
  bool has_suite_teardown = false;
  std::vector<std::string> objects_of_unity;  // the layer takes their place
  std::vector<Mock> mocks;
  bool has_exceptions = false;
  bool leaves_exceptions = false;    // no Try is put around a test
  size_t exception_frame_bytes = 0;  // of CException's array, if that is known
};

// Throws InputError if it has no tests, or no way to run them.
Program read_program(const std::vector<linking::ObjectFile>& objects);

// The linker drops what nothing reaches, so a test that the image lacks would not run. Throws InputError.
void refuse_unreached_tests(const Program& program, const ElfFile& image);

}  // namespace manx::unity
