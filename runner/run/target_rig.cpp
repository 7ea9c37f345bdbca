#include "run/target_rig.hpp"

#include <fmt/format.h>
#include <sys/uio.h>

#include <utility>
#include "support/text.hpp"
#include "system/notices.hpp"
#include "target/build_check.hpp"

namespace manx {
namespace {

// Whether a fair share of printable text stands for bytes that were not text.
bool is_garbled(std::string_view text) {
  size_t escapes = 0;
  for (size_t at = 0; (at = text.find("\\x", at)) != npos; ++at) ++escapes;
  return escapes >= 2 && 8 * escapes >= text.size();
}

}  // namespace

TargetRig::TargetRig(const Image& image, const Board& board, std::span<const MakeObserver> inspectors)
    : image_(image),
      launcher_(make_launcher(image, board)),
      link_(*launcher_, image.elf().word_bytes()),
      debug_info_(image.elf()),
      judge_(image, debug_info_),
      examiner_(image, debug_info_, *launcher_, link_) {
  for (const MakeObserver& make : inspectors) {
    if (auto inspector = make(image, board, judge_)) inspectors_.push_back(std::move(inspector));
  }
}

void TargetRig::on_connected(Address load_offset) {
  load_offset_ = load_offset;
  if (!std::exchange(has_connected_, true) && launcher_->may_be_stale())
    check_build(image_, link_, load_offset);
}

Crash TargetRig::examine(const std::optional<Halt>& halt, const Capture& output) {
  Crash crash = halt ? examiner_.examine_halt(*halt, output) : examiner_.examine_hang();
  const auto read = [&](Address address, size_t size) -> std::optional<std::string> {
    const std::optional<pid_t> process = launcher_->process();
    if (!process)
      return halt ? link_.read_memory(address, size) : launcher_->read_stopped_memory(address, size);
    std::string bytes(size, 0);
    const iovec to{bytes.data(), size};
    const iovec from{reinterpret_cast<void*>(address), size};
    if (process_vm_readv(*process, &to, 1, &from, 1, 0) != static_cast<ssize_t>(size)) return std::nullopt;
    return bytes;
  };
  for (const auto& inspector : inspectors_) inspector->on_stopped(read, load_offset_);
  return crash;
}

Crash TargetRig::examine_death(const Death& death) {
  Crash crash = examiner_.examine_death(death);
  const auto read = [&](Address address, size_t size) {
    return launcher_->read_stopped_memory(address, size);
  };
  for (const auto& inspector : inspectors_) inspector->on_stopped(read, load_offset_);
  return crash;
}

void TargetRig::on_rerun(const Job& job, const Attempt& run) {
  for (const auto& inspector : inspectors_) inspector->on_rerun(job, run);
}

void TargetRig::on_left_at_work(const Job& job) {
  constexpr size_t max_warnings = 5;
  if (left_at_work_.size() == max_warnings || !left_at_work_.emplace(job.name()).second) return;
  warn({image_.path()},
       fmt::format("{} left a thread or child at work, whose later checks may never run{}",
                   printable(job.name()),
                   left_at_work_.size() == max_warnings ? "; no more such tests will be named" : ""),
       "stop it or wait for it before the test ends");
}

RigError TargetRig::silence(Duration waited, const Capture& heard) {
  if (launcher_->baud() != 0 && !has_connected_ && is_garbled(heard.text())) {
    return {fmt::format("the port gives only garbage at {} baud, so the baud rate is probably wrong: {}",
                        launcher_->baud(), abridge(heard.text())),
            "give the firmware's rate with --baud, and check the clock that its UART assumes"};
  }
  return {"the target did not say hello within " + format_duration(waited) +
              describe_early_stop(examiner_.examine_hang(), heard),
          launcher_->advice_on_silence()};
}

}  // namespace manx
