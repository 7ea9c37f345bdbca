#include "linker/sdk_link.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include "elf/elf_file.hpp"
#include "linker/recompiler.hpp"
#include "processor/processor.hpp"

namespace manx::linking {

Words words_without_output(const LinkLine& line) {
  Words words = line.compiler();
  words.insert(words.end(), line.arguments().begin(), line.arguments().end());
  return words;
}

Words join_allocators(const Words& command, const std::string& objcopy) {
  if (std::ranges::count(command, "-Wl,--wrap=reallocf") == 0) return command;
  // The copies need a folder that the links after this one do not use.
  const std::string output = LinkLine(command).output();
  Words words = command;
  words.insert(words.end(), {"-o", output + ".sdk"});
  LinkLine line(words, objcopy);
  Recompiler recompiler(std::filesystem::path(line.folder()) / "compiled", line);
  const auto may_wrap = [](std::string_view /*member*/, std::string_view bytes) {
    return has_text(bytes, "__wrap_");
  };
  std::optional<ObjectFile> heap;
  Words heap_edits;
  for (const std::string& input : line.inputs()) {
    for (const ObjectFile& object : read_objects(input, may_wrap)) {
      const ObjectFile code = recompiler.machine_code(object);
      if (code.defines("manx_heap_hook")) {
        heap = object;
        continue;
      }
      Words edits;
      for (const std::string name : {"malloc", "calloc", "realloc", "free"}) {
        if (!code.defines("__wrap_" + name)) continue;
        edits.push_back(fmt::format("--redefine-sym=__wrap_{0}=manx_sdk_{0}", name));
        heap_edits.push_back(fmt::format("--redefine-sym=__real_{0}=manx_sdk_{0}", name));
        line.add_option("-Wl,--undefined=manx_sdk_" + name);
      }
      if (!edits.empty()) line.replace(object, code, edits);
    }
  }
  if (!heap || heap_edits.empty()) return command;
  line.replace(*heap, *heap, heap_edits);
  words = words_without_output(line);
  words.insert(words.end(), {"-o", output});
  return words;
}

Words take_fault_handlers(const std::string& image) {
  const ElfFile elf(image);
  Words options;
  for (const Processor* processor : all_processors()) {
    if (std::ranges::count(processor->elf_machines, elf.machine()) == 0) continue;
    for (const std::string_view handler : processor->sdk_fault_handlers(elf))
      options.push_back(fmt::format("-Wl,--defsym={}=manx_fault_entry", handler));
  }
  return options;
}

}  // namespace manx::linking
