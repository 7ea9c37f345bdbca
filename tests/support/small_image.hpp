// small_image.hpp: compiles a few lines of C into an ELF file that is read and never run.
#pragma once
#include <map>

#include "elf/debug_info.hpp"
#include "processor/processor.hpp"
#include "tests/support/command.hpp"
#include "tests/support/paths.hpp"

namespace tests {

// The source may use <manx/test.h>, but none of Manx is linked. It goes into the current folder.
inline std::string compile_small_image(const Words& compiler, const std::string& source,
                                       const std::string& name = "small.c") {
  must_run(compiler + Words{"-g", "-nostdlib", "-static", "-w", "-Wl,-e,0,--unresolved-symbols=ignore-all",
                            "-Wl,--defsym=manx_tests_belong_in_the_image_and_not_in_a_shared_library=0",
                            "-I" + (source_folder() / "include").string(), write_file(name, source), "-o",
                            "small.elf"});
  return "small.elf";
}

// A core that has stopped in such a file, with RAM that the test fills in.
struct SmallCore {
  SmallCore(const Words& compiler, const std::string& source) : elf(compile_small_image(compiler, source)) {}

  [[nodiscard]] uint32_t at(std::string_view symbol) const {
    return static_cast<uint32_t>(elf.address_of(symbol).value_or(0));
  }

  // The functions, with spaces between.
  std::string backtrace(std::string_view processor, const std::optional<manx::Halt>& halt,
                        const manx::Registers& registers = {}) {
    const auto read = [&](manx::Address address) {
      return ram.contains(address) ? std::optional(ram[address]) : std::nullopt;
    };
    std::string names;
    for (const manx::StackFrame& frame :
         manx::find_processor(elf, processor)
             .backtrace({elf, debug_info, halt, registers, std::nullopt, read}))
      names += (names.empty() ? "" : " ") + frame.function;
    return names;
  }

  Scratch scratch;
  manx::ElfFile elf;
  manx::DebugInfo debug_info{elf};
  std::map<manx::Address, uint32_t> ram;
};

inline const manx::Processor& processor_named(std::string_view name) {
  for (const manx::Processor* processor : manx::all_processors()) {
    if (processor->name == name) return *processor;
  }
  throw std::out_of_range(std::string(name));
}

}  // namespace tests
