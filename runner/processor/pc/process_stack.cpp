#include "processor/pc/process_stack.hpp"

#include <elfutils/libdwfl.h>

#include <filesystem>

#include <algorithm>
#include <array>
#include <memory>
#include "support/error.hpp"
#include "support/text.hpp"
#include "system/text_file.hpp"

namespace manx {
namespace {

struct RawFrame {
  Address address;
  bool was_interrupted;
};

int add_frame(Dwfl_Frame* frame, void* data) {
  auto& frames = *static_cast<std::vector<RawFrame>*>(data);
  Dwarf_Addr pc = 0;
  bool was_interrupted = false;
  if (!dwfl_frame_pc(frame, &pc, &was_interrupted)) return DWARF_CB_ABORT;
  frames.push_back({was_interrupted ? pc : pc - 1, was_interrupted});
  return frames.size() < max_stack_frames + 16 ? DWARF_CB_OK : DWARF_CB_ABORT;
}

// libdw would otherwise search the disk, and ask servers on the network.
int find_no_debug_file(Dwfl_Module* /*module*/, void** /*user*/, const char* /*name*/, Dwarf_Addr /*base*/,
                       const char* /*file*/, const char* /*link*/, GElf_Word /*crc*/, char** /*found*/) {
  return -1;
}

// The module that holds the process's entry point.
Dwfl_Module* program_module(Dwfl* session, ProcessId process) {
  const std::string vector = read_file("/proc/" + std::to_string(process) + "/auxv");
  for (size_t at = 0; at < vector.size(); at += 2 * sizeof(Address)) {
    const auto [key, value] = load<std::array<Address, 2>>(std::string_view(vector).substr(at));
    if (key == AT_ENTRY) return dwfl_addrmodule(session, value);
  }
  return nullptr;
}

}  // namespace

ProcessId busiest_thread(ProcessId process) try {
  for (const auto& thread :
       std::filesystem::directory_iterator("/proc/" + std::to_string(process) + "/task")) {
    if (contains(read_file(thread.path() / "status"), "State:\tR"))
      return std::stoi(thread.path().filename());
  }
  return process;
} catch (const std::runtime_error&) {
  return process;  // a thread ended meanwhile
}

std::vector<StackFrame> read_process_stack(ProcessId process, ProcessId thread, bool below_signal,
                                           const ElfFile& elf, DebugInfo& debug_info) try {
  static const Dwfl_Callbacks callbacks{dwfl_linux_proc_find_elf, find_no_debug_file, nullptr, nullptr};
  const std::unique_ptr<Dwfl, decltype(&dwfl_end)> session(dwfl_begin(&callbacks), dwfl_end);
  std::vector<RawFrame> raw;
  if (dwfl_linux_proc_report(session.get(), process) != 0 ||
      dwfl_report_end(session.get(), nullptr, nullptr) != 0 ||
      dwfl_linux_proc_attach(session.get(), process, false) != 0) {
    return {};
  }
  dwfl_getthread_frames(session.get(), thread, add_frame, &raw);

  // The handler's trampoline and the frame under it both count as interrupted.
  auto first = raw.begin();
  if (below_signal && !raw.empty()) {
    first = std::ranges::find_if(raw.begin() + 1, raw.end(), &RawFrame::was_interrupted);
    if (first != raw.end() && first + 1 != raw.end() && (first + 1)->was_interrupted) ++first;
  }
  const Dwfl_Module* program = program_module(session.get(), process);
  std::vector<StackFrame> frames;
  for (const RawFrame& frame : std::span(first, raw.end())) {
    Dwfl_Module* module = dwfl_addrmodule(session.get(), frame.address);
    GElf_Addr offset = 0;
    if (module != nullptr && module == program && dwfl_module_getelf(module, &offset) != nullptr &&
        elf.is_code(frame.address - offset)) {
      std::ranges::copy(debug_info.frames_at(frame.address - offset), std::back_inserter(frames));
    } else {
      const char* name = module != nullptr ? dwfl_module_addrname(module, frame.address) : nullptr;
      frames.push_back({name != nullptr ? demangle(name) : "", "", 0, frame.address});
    }
  }
  return frames;
} catch (const InputError&) {
  return {};  // the process has gone
}

}  // namespace manx
