#include "control/openocd_control.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <filesystem>

#include "control/openocd_script.hpp"
#include "support/text.hpp"
#include "system/interruption.hpp"

namespace manx {
namespace {

using namespace std::chrono_literals;

constexpr Duration flashing_limit = 10min;
// A read that waits has halted the core. It is let go this often, so that manx_idle can feed a watchdog.
constexpr Duration longest_read = 100ms;

// Words that are not numbers give 0.
std::vector<uint32_t> numbers_in(std::string_view reply) {
  std::vector<uint32_t> numbers;
  for (const std::string_view word : split(reply, " \n"))
    numbers.push_back(static_cast<uint32_t>(std::strtoull(std::string(word).c_str(), nullptr, 0)));
  return numbers;
}

std::string file_word(const Image& image) {
  return tcl_word(std::filesystem::absolute(image.path()).string()) + " 0 elf";
}

// What a reset would do for an image in flash.
std::string entering_script(const Image& image) {
  const std::vector<Segment> segments = image.elf().constant_segments();
  if (segments.empty()) throw RigError(image.path() + " loads nothing", "check its linker script");
  return image.processor().openocd_entry(segments.front());
}

}  // namespace

void OpenOcdControl::connect(bool for_debugger) {
  openocd_.emplace(board_, for_debugger);
  link_.open();
  openocd_->must("take the runner's script",
                 fmt::format("set manx_uses_semihosting {:d}; {}{}", links_by_semihosting(), openocd_script,
                             image_.processor().openocd_script));
  put_image_on_chip();
}

void OpenOcdControl::put_image_on_chip() {
  refuse_changed_image(image_);
  openocd_->must("reset the chip", "manx_reset");
  const std::string verify = "verify_image_checksum " + file_word(image_);
  const bool loads_ram = board_.openocd.loads_ram;
  if (!loads_ram && openocd_->try_to(verify, flashing_limit)) return;
  if (!loads_ram && !board_.may_flash) throw stale_firmware(image_);
  openocd_->forget_messages();
  openocd_->must("flash the image",
                 (loads_ram ? "load_image " : "flash write_image erase ") + file_word(image_),
                 flashing_limit);
  if (!openocd_->try_to(verify, flashing_limit)) {
    throw RigError(
        fmt::format("the chip does not hold {} after flashing", image_.path()),
        R"(check that the image is linked for this chip, and that memory under [openocd] says "flash" or "ram" to match)");
  }
}

bool OpenOcdControl::reset() {
  openocd_->forget_messages();
  openocd_->must("reset the chip", "manx_reset");
  // A test may have changed any of an image in RAM.
  if (board_.openocd.loads_ram) {
    refuse_changed_image(image_);
    openocd_->must("load the image",
                   fmt::format("load_image {}; {}", file_word(image_), entering_script(image_)),
                   flashing_limit);
  }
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

void OpenOcdControl::watch(Poller& poller) {
  stub_.is_open() ? poller.watch(stub_.descriptor()) : poller.wake_by(next_poll_);
}

bool OpenOcdControl::poll(const Poller& /*poller*/) {
  if (stub_.is_open()) relay_to_debugger();
  if (stub_.is_open() || Clock::now() < next_poll_) return false;
  core_ = serve("manx_serve");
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
      openocd_->try_to(fmt::format("read_memory {} 32 {}", address, (size + 3) / 4));
  if (!reply) return std::nullopt;
  std::string bytes;
  for (const uint32_t word : numbers_in(*reply)) bytes += bytes_of(word);
  return bytes.substr(0, size);
}

bool OpenOcdControl::write_memory(Address address, std::string_view bytes) {
  const size_t width = (address | bytes.size()) % 4 == 0 ? 4 : 1;
  std::string values;
  for (size_t at = 0; at < bytes.size(); at += width)
    values += fmt::format("{} ", manx::load<uint32_t>(bytes.substr(at, width)));
  return openocd_->try_to(fmt::format("write_memory {} {} {{{}}}", address, 8 * width, values)).has_value();
}

}  // namespace manx
