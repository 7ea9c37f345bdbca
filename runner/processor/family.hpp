// family.hpp: what processors with one ELF machine share: the meaning of their object files, and their tools.
//
// An object file does not say which processor of its family it is for.
#pragma once
#include <cstdint>
#include <string_view>
#include <vector>

namespace manx {

struct Relocation {
  uint16_t machine = 0;
  uint32_t type = 0;
  uint64_t offset = 0;
  std::string_view code;  // from the start of its section
};

// Debian's packages, for `manx doctor`.
struct CrossTools {
  struct Library {
    std::string_view file;  // one that the compiler finds
    std::string_view package;
  };

  std::string_view prefix;  // of g++, as and gdb. It is empty for the host.
  std::string_view compiler_package;
  std::string_view assembler_package;
  std::vector<Library> libraries;
};

struct ProcessorFamily {
  // Whether it is that of a call or a jump, and does not merely take an address.
  bool (*is_call)(const Relocation& relocation) = nullptr;
  // The bits of a function symbol's value that are not part of its address.
  uint64_t function_flags = 0;
  // How the names of its own kinds of unwind table start, if it has any.
  std::string_view unwind_sections;
  // The code that compilers make of `for (;;) {}`.
  std::vector<std::string_view> empty_loops;
  CrossTools tools;
};

// Null for a machine that Manx does not know.
const ProcessorFamily* find_family(uint16_t elf_machine);

// Such a section describes functions, and is no use of them.
bool is_unwind_section(std::string_view name);

}  // namespace manx
