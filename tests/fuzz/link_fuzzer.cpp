// Any text may be a compiler's or a linker's answer, or the words of a link command.
#include "linker/compiler_command.hpp"
#include "linker/compiler_output.hpp"
#include "linker/link_words.hpp"
#include "linker/overflow.hpp"

using namespace manx::linking;

extern "C" int LLVMFuzzerTestOneInput(const char* data, size_t size) {
  const std::string_view text(data, size);
  read_llvm_functions(text);
  read_replacing_macros(text);
  read_undefined_macros(text);
  read_repeated_words(text);
  with_plain_inputs(manx::words_of_command(text));
  ExcessBytes regions;
  read_overflow_errors(text, regions);
  read_memory_usage(text, regions);
  return 0;
}
