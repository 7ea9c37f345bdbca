#include "processor/family.hpp"

#include <algorithm>

#include "processor/processor.hpp"

namespace manx {

const ProcessorFamily* find_family(uint16_t elf_machine) {
  for (const Processor* processor : all_processors()) {
    if (std::ranges::count(processor->elf_machines, elf_machine) != 0) return processor->family;
  }
  return nullptr;
}

bool is_unwind_section(std::string_view name) {
  return name == ".eh_frame" || std::ranges::any_of(all_processors(), [&](const Processor* processor) {
           const std::string_view start = processor->family->unwind_sections;
           return !start.empty() && name.starts_with(start);
         });
}

}  // namespace manx
