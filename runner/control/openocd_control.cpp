#include "control/openocd_control.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "control/openocd_script.hpp"
#include "support/text.hpp"
#include "system/interruption.hpp"

namespace manx {
namespace {

using namespace std::chrono_literals;

// A read that waits has halted the core. It is let go this often, so that manx_idle can feed a watchdog.
constexpr Duration longest_read = 100ms;

}  // namespace

void OpenOcdControl::connect(bool for_debugger) {
  openocd_.emplace(board_, for_debugger);
  link_.open();
  openocd_->must("take the runner's script",
                 fmt::format("set manx_uses_semihosting {:d}; {}{}", links_by_semihosting(), openocd_script,
                             image_.processor().openocd_script));
  loader_.emplace(*openocd_, image_, board_).put_image_on_chip();
}

bool OpenOcdControl::reset() {
  openocd_->forget_messages();
  if (board_.openocd.loads_ram) refuse_changed_image(image_);
  loader_->reset();
  openocd_->must("set a breakpoint", "manx_trap_calls");
  core_ = Core::running;
  next_poll_ = last_activity_ = Clock::now();
  return true;
}

void OpenOcdControl::run() { openocd_->must("start the core", "resume"); }

void OpenOcdControl::on_sent() {
  if (links_by_semihosting()) next_poll_ = Instant::min();
}

OpenOcdControl::Core OpenOcdControl::serve(std::string_view procedure) {
  constexpr size_t max_at_once = 1024;
  const std::span input(reinterpret_cast<const uint8_t*>(console_.input.data()),
                        std::min(console_.input.size(), max_at_once));
  const bool may_wait = core_ != Core::waiting || Clock::now() < last_activity_ + longest_read;
  const std::string script = fmt::format("{} {{{}}} {:d}", procedure, fmt::join(input, " "), may_wait);
  std::optional<std::string> news = openocd_->try_to(script);
  // A chip that resets itself is out of reach for a moment.
  for (const Instant limit = Clock::now() + 1s; !news; news = openocd_->try_to(script)) {
    if (Clock::now() >= limit) throw openocd_->failure("reach the chip any more");
    wait_readable({}, Clock::now() + 100ms);
  }
  const std::vector<uint32_t> numbers = numbers_in(*news);
  if (news->starts_with("served")) {
    console_.input.erase(0, numbers.at(1));
    for (const uint32_t byte : std::span(numbers).subspan(2)) console_.output += static_cast<char>(byte);
    last_activity_ = Clock::now();
    return Core::served;
  }
  if (news->starts_with("exit")) {
    exit_status_ = numbers.at(1);
    return Core::exited;
  }
  return news == "running" ? Core::running : news == "waiting" ? Core::waiting : Core::stopped;
}

void OpenOcdControl::check_probe() {
  const Address address = image_.anchor() & ~Address{3};
  if (read_memory(address, sizeof(uint32_t)) != image_.elf().bytes_from(address).substr(0, sizeof(uint32_t)))
    throw openocd_->failure("read the chip's code any more");
}

void OpenOcdControl::watch(Poller& poller) {
  stub_.is_open() ? poller.watch(stub_.descriptor()) : poller.wake_by(next_poll_);
}

bool OpenOcdControl::poll(const Poller& /*poller*/) {
  if (stub_.is_open()) relay_to_debugger();
  if (stub_.is_open() || Clock::now() < next_poll_) return false;
  core_ = serve("manx_serve");
  // To a probe that fails or reads noise, a semihosting call looks like a breakpoint of the test's.
  if (core_ == Core::stopped || core_ == Core::exited) {
    check_probe();
    core_ = serve("manx_serve");
    check_probe();
  }
  // Calls come in bursts, so the probe is asked less often the longer the core has been quiet.
  const Instant now = Clock::now();
  next_poll_ = core_ == Core::waiting ? last_activity_ + longest_read
                                      : now + std::min<Duration>((now - last_activity_) / 4,
                                                                 links_by_semihosting() ? 20ms : 100ms);
  return core_ == Core::stopped || core_ == Core::exited;
}

// With a debugger attached, a lockup or a breakpoint instruction halts the core.
Termination OpenOcdControl::explain_end() {
  std::string cause = "the core halted, as on a breakpoint instruction";
  if (contains(openocd_->messages(), "lockup")) cause = "core lockup";
  if (core_ == Core::exited) cause = fmt::format("exit({}) was called through semihosting", exit_status_);
  return {cause, false, halt()};
}

Registers OpenOcdControl::halt() {
  const Registers registers = numbers_in(openocd_->try_to("manx_stop").value_or(""));
  return registers.size() >= image_.processor().register_count ? registers : Registers();
}

std::optional<std::string> OpenOcdControl::read_memory(Address address, size_t size) {
  const std::optional<std::string> reply =
      openocd_->try_to(fmt::format("manx_read {} 32 {}", address, (size + 3) / 4));
  if (!reply) return std::nullopt;
  std::string bytes;
  for (const uint32_t word : numbers_in(*reply)) bytes += bytes_of(word);
  return bytes.substr(0, size);
}

bool OpenOcdControl::write_memory(Address address, std::string_view bytes) {
  // Under a debugger the channels are emptied once before OpenOCD starts.
  if (!openocd_) return false;
  const size_t width = (address | bytes.size()) % 4 == 0 ? 4 : 1;
  std::string values;
  for (size_t at = 0; at < bytes.size(); at += width)
    values += fmt::format("{} ", manx::load<uint32_t>(bytes.substr(at, width)));
  return openocd_->try_to(fmt::format("manx_write {} {} {{{}}}", address, 8 * width, values)).has_value();
}

}  // namespace manx
