#include "processor/processor.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "support/error.hpp"
#include "support/text.hpp"

namespace manx {
namespace {

std::string machine_name(uint16_t machine) {
  constexpr std::pair<uint16_t, std::string_view> names[] = {
      {EM_386, "32-bit x86"},  {EM_68K, "68000"},      {EM_8051, "8051"},
      {EM_ARC_COMPACT, "ARC"}, {EM_ARCV2, "ARC"},      {EM_AVR, "AVR"},
      {EM_AVR32, "AVR32"},     {EM_DSPIC30F, "dsPIC"}, {EM_MICROBLAZE, "MicroBlaze"},
      {EM_MIPS, "MIPS"},       {EM_MSP430, "MSP430"},  {EM_ALTERA_NIOS2, "Nios II"},
      {EM_PPC, "PowerPC"},     {EM_PPC64, "PowerPC"},  {EM_RL78, "RL78"},
      {EM_RX, "RX"},           {EM_S390, "S/390"},     {EM_SH, "SuperH"},
      {EM_SPARC, "SPARC"},     {EM_STM8, "STM8"},      {EM_TI_C2000, "C2000"},
      {EM_TRICORE, "TriCore"}, {EM_V850, "V850"},      {EM_XTENSA, "Xtensa"}};
  for (const auto& [number, name] : names) {
    if (number == machine) return std::string(name);
  }
  return fmt::format("ELF machine {}", machine);
}

InputError unknown_processor(const ElfFile& elf, std::string_view name) {
  std::vector<std::string_view> known;
  for (const Processor* processor : all_processors()) known.push_back(processor->name);
  return {{elf.path()},
          fmt::format("the image is for {}, a processor that Manx does not know", name),
          fmt::format("build it for one of {}", fmt::join(known, ", "))};
}

bool has_machine_of(const Processor& processor, const ElfFile& elf) {
  return std::ranges::count(processor.elf_machines, elf.machine()) != 0;
}

}  // namespace

void refuse_unknown_machine(const ElfFile& elf) {
  for (const Processor* processor : all_processors()) {
    if (!has_machine_of(*processor, elf)) continue;
    if (elf.word_bytes() == (processor->is_host ? 8 : 4)) return;
    throw unknown_processor(elf, fmt::format("{}-bit {}", 8 * elf.word_bytes(), processor->name));
  }
  throw unknown_processor(elf, machine_name(elf.machine()));
}

const Processor& find_processor(const ElfFile& elf, std::string_view name) {
  for (const Processor* processor : all_processors()) {
    if (has_machine_of(*processor, elf) && (processor->is_host || processor->name == name)) return *processor;
  }
  if (!name.empty()) throw unknown_processor(elf, abridge(name));
  throw InputError({elf.path()}, "the image does not name its processor",
                   "link the processor's part of Manx into it");
}

std::string at_address(Address address) {
  return fmt::format("at address {:#010x}{}", address, address < 256 ? " (a null pointer)" : "");
}

}  // namespace manx
