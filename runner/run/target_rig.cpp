#include "run/target_rig.hpp"

#include <fmt/format.h>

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

TargetRig::TargetRig(const Image& image, const Board& board, std::span<const MakeObserver> observers)
    : image_(image),
      board_(board),
      target_(board, make_parts(image, board)),
      debug_info_(image.elf()),
      formatter_(image, debug_info_),
      analyzer_(image, debug_info_) {
  set_observers(observers);
}

void TargetRig::set_observers(std::span<const MakeObserver> observers) {
  observers_.clear();
  for (const MakeObserver& make : observers) {
    if (auto observer = make(image_, board_)) observers_.push_back(std::move(observer));
  }
}

bool TargetRig::on_connected(Address load_offset) {
  load_offset_ = load_offset;
  return std::exchange(has_connected_, true) || !target_.link().port() ||
         check_build(image_, board_, target_, load_offset) == AfterCheck::is_ready;
}

std::optional<std::string> TargetRig::read_memory(Address address, size_t size) {
  return query_memory(target_, image_.elf().word_bytes(), address, size);
}

StoppedTarget TargetRig::seen_from_outside(Registers registers) {
  return {[this](Address address, size_t size) { return target_.control().read_memory(address, size); },
          target_.control().process(), std::move(registers)};
}

Crash TargetRig::analyze(const std::optional<Halt>& halt, const Capture& output) {
  StoppedTarget stopped = seen_from_outside(halt ? Registers() : target_.control().halt());
  // A core that has reported its fault is still running, and can answer for itself.
  if (halt && !stopped.process && !target_.control().halt_to_read()) {
    stopped.read = [this](Address address, size_t size) { return read_memory(address, size); };
  }
  Crash crash = halt ? analyzer_.analyze_halt(*halt, stopped, output) : analyzer_.analyze_hang(stopped);
  for (const auto& observer : observers_) observer->on_stopped(stopped.read, load_offset_);
  return crash;
}

Crash TargetRig::analyze(const Termination& termination) {
  const StoppedTarget stopped = seen_from_outside(termination.registers);
  Crash crash = analyzer_.analyze_stop(termination.cause, stopped);
  if (termination.is_orderly) crash.kind = Crash::Kind::orderly_exit;
  for (const auto& observer : observers_) observer->on_stopped(stopped.read, load_offset_);
  return crash;
}

void TargetRig::on_rerun(const Job& job, const Attempt& run) {
  for (const auto& observer : observers_) observer->on_rerun(job, run);
}

void TargetRig::on_left_at_work(const Job& job) {
  constexpr size_t max_warnings = 5;
  if (left_at_work_.size() == max_warnings || !left_at_work_.emplace(job.name()).second) return;
  warn({image_.path()},
       fmt::format("{} left a {} at work, whose later checks may never run{}", printable(job.name()),
                   image_.processor().is_host ? "thread or child" : "task or timer",
                   left_at_work_.size() == max_warnings ? "; no more such tests will be named" : ""),
       "stop it or wait for it before the test ends");
}

void TargetRig::on_tests_in_task() {
  if (std::exchange(has_checked_kernel_, true) || image_.hooks().contains("tasks") ||
      !image_.elf().address_of("pxCurrentTCB"))
    return;
  warn({image_.path()},
       "the tests run under FreeRTOS, but the image cannot wait for the tasks that they leave at work, whose "
       "later checks never run",
       "give manx_add_tests the option FREERTOS, or add share/manx/src/rtos/freertos.c to the sources");
}

// Only behind a port can a message be under way at a reset.
void TargetRig::on_witness_overwritten(Address address) {
  if (!target_.link().port() || std::exchange(has_warned_of_witness_, true)) return;
  warn(
      {image_.path()},
      fmt::format("the start-up code overwrites the word at {:#x}, so a failure in CHECK_RESETS is lost if a "
                  "watchdog cuts it off",
                  address),
      "in the linker script, define manx_stack_bottom as the main stack's lowest address, and leave the word "
      "there alone");
}

RigError TargetRig::silence(Duration waited, const Capture& heard) {
  const std::optional<Channel::Port> port = target_.link().port();
  if (port && port->baud != 0 && !has_connected_ && is_garbled(heard.text())) {
    return {fmt::format("the port gives only garbage at {} baud, so the baud rate is probably wrong: {}",
                        port->baud, abridge(heard.text())),
            "give the firmware's rate with --baud, and check the clock that its UART assumes"};
  }
  const std::string advice = port ? port->advice_on_silence
                             : image_.processor().is_host
                                 ? "look for a loop in a static constructor, or in main before manx_main"
                                 : "check that the image is built for " + board_.name +
                                       ", and that its start-up code reaches manx_main";
  const Crash hang = analyzer_.analyze_hang(seen_from_outside(target_.control().halt()));
  return {"the target did not say hello within " + format_duration(waited) + describe_early_stop(hang, heard),
          advice};
}

}  // namespace manx
