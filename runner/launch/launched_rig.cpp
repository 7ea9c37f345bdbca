#include "launch/launched_rig.hpp"

#include <fmt/core.h>

#include "support/text.hpp"

namespace manx {

LaunchedRig::LaunchedRig(const Image& image, const Board& board)
    : image_(image),
      launcher_(make_launcher(image, board)),
      link_(*launcher_, image.elf().word_bytes()),
      debug_info_(image.elf()),
      judge_(image, debug_info_),
      examiner_(image, debug_info_, *launcher_, link_) {}

void LaunchedRig::on_connected(Address load_offset) {
  if (!launcher_->may_be_stale() || std::exchange(build_is_checked_, true)) return;
  const auto is_on_target = [&](const Segment& segment) {
    const auto* bytes = reinterpret_cast<const uint8_t*>(segment.bytes.data());
    return link_.digest_memory(segment.address + load_offset, segment.bytes.size()) ==
           manx_wire_crc(wire::Command<uint32_t>::crc_seed, bytes, segment.bytes.size());
  };
  if ((image_.elf().is_arm() && load_offset != 0) ||
      !std::ranges::all_of(image_.elf().constant_segments(), is_on_target)) {
    throw RigError(fmt::format("the board is not running {}: its firmware is another build", image_.path()),
                   "flash that file, or pass the file that is on the board");
  }
}

Crash LaunchedRig::examine(const std::optional<Halt>& halt, const Capture& output) {
  return halt ? examiner_.examine_halt(*halt, output) : examiner_.examine_hang();
}

RigError LaunchedRig::silence(Duration waited, const Capture& heard) {
  const Crash hang = examiner_.examine_hang();
  std::string text = fmt::format("the target did not say hello within {}", format_duration(waited));
  for (const StackFrame& frame : hang.backtrace) text += "\n    " + describe(frame);
  const std::string printed = heard.text() + hang.unsent_output;
  text += printed.empty() ? "\n  it printed nothing" : "\n  it printed:\n" + indent(printed, "    | ");
  return {trim(text), launcher_->advice_on_silence()};
}

}  // namespace manx
