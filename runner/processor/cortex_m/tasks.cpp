#include "processor/cortex_m/tasks.hpp"

#include <algorithm>
#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <utility>

#include "processor/cortex_m/backtrace.hpp"

namespace manx::cortex_m {
namespace {

constexpr uint32_t max_task_stack_bytes = 64 << 10;
constexpr uint32_t max_searched_bytes = 1 << 20;
// r4 to r11, s16 to s31, and a few words of the kernel's.
constexpr uint32_t max_saved_bytes = 4 * (8 + 16 + 6);
constexpr uint32_t frame_bytes = 32;

using Switches = std::map<uint32_t, std::vector<StackFrame>>;

// Kernels differ in where they save r7. A wrong word is at best that of a caller, and so skips frames.
std::vector<StackFrame> longest_backtrace(const StoppedCore& core, uint32_t frame, uint32_t top,
                                          Processor::IsWanted is_wanted) {
  std::set<uint32_t> frame_pointers{0};
  for (uint32_t slot = frame - max_saved_bytes; slot != frame; slot += 4) {
    if (const uint32_t word = core.read(slot).value_or(0); word > frame && word <= top)
      frame_pointers.insert(word);
  }
  std::vector<StackFrame> longest;
  for (const bool has_floats : {false, true}) {
    for (const uint32_t r7 : frame_pointers) {
      std::vector<StackFrame> frames = backtrace_from(core, frame, has_floats, r7);
      if (frames.size() > longest.size() && is_wanted(frames)) longest = std::move(frames);
    }
  }
  return longest;
}

// The task's own record is among the variables, or beside its stack in the heap.
std::optional<uint32_t> frame_known_to_kernel(const StoppedCore& core, const Switches& switches,
                                              uint32_t top) {
  const AddressRange stack{switches.begin()->first - max_saved_bytes, top};
  std::vector<AddressRange> ranges = core.elf.writable_ranges();
  ranges.insert(ranges.begin(), {top, top + 1024});
  for (const AddressRange& range : ranges) {
    const Address end = std::min(range.end, range.first + max_searched_bytes);
    for (Address at = range.first & ~Address{3}; at < end; at += 4) {
      const uint32_t word = stack.holds(at) ? 0 : core.read(at).value_or(0);
      const auto next = switches.lower_bound(word + frame_bytes);
      if (next != switches.end() && next->first - word <= max_saved_bytes) return next->first;
    }
  }
  return std::nullopt;
}

}  // namespace

std::vector<StackFrame> backtrace_of_task(const StoppedCore& core, Address stack_top,
                                          Processor::IsWanted is_wanted) {
  if (is_wanted(backtrace(core))) return {};
  const auto top = static_cast<uint32_t>(stack_top & ~Address{3});
  Switches switches;
  for (uint32_t frame = top - frame_bytes; top - frame < max_task_stack_bytes && core.read(frame);
       frame -= 4) {
    if (!is_exception_frame(core, frame)) continue;
    if (auto frames = longest_backtrace(core, frame, top, is_wanted); !frames.empty())
      switches[frame] = std::move(frames);
  }
  if (switches.empty()) return {};
  const std::optional<uint32_t> live =
      switches.size() > 1 ? frame_known_to_kernel(core, switches, top) : std::nullopt;
  return switches[live.value_or(switches.rbegin()->first)];
}

}  // namespace manx::cortex_m
