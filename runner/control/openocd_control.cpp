#include "control/openocd_control.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <filesystem>

#include <array>
#include "control/openocd_script.hpp"
#include "support/text.hpp"
#include "system/interruption.hpp"
#include "target/build_check.hpp"

namespace manx {
namespace {

using namespace std::chrono_literals;

constexpr Duration flashing_limit = 10min;
// A read that waits has halted the core. It is let go this often, so that manx_idle can feed a watchdog.
constexpr Duration longest_read = 100ms;
constexpr size_t max_input_bytes = 65536;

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
  const Segment vectors = segments.front();
  if (image.processor() == "arm7")
    return fmt::format("arm core_state arm; set_reg {{cpsr 0xd3 pc {}}}", vectors.address);
  const auto words = load<std::array<uint32_t, 2>>(vectors.bytes);
  return fmt::format("write_memory 0xe000ed08 32 {}; set_reg {{sp {} pc {} xPSR 0x1000000}}", vectors.address,
                     words[0], words[1] & ~1U);
}

}  // namespace

void OpenOcdLauncher::connect(bool for_debugger) {
  turn_ = await_turn_at_hardware(board_);
  const bool is_arm7 = image_.processor() == "arm7";
  const bool uses_port = image_.hostops() != "semihosting" && !board_.serial.port.empty();
  openocd_.emplace(board_, for_debugger);
  if (uses_port) port_.emplace(board_.serial).open();
  openocd_->must("take the runner's script", fmt::format("set manx_is_arm7 {:d}; set manx_traps_svc {:d}; {}",
                                                         is_arm7, is_arm7 && !uses_port, openocd_script));
  put_image_on_chip();
}

void OpenOcdLauncher::put_image_on_chip() {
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

void OpenOcdLauncher::reset_and_halt() {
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
  // Some chips run a little before they halt.
  if (port_) port_->discard();
  console_input_.clear();
  core_ = Core::running;
  next_poll_ = last_activity_ = Clock::now();
}

bool OpenOcdLauncher::start() {
  connect(false);
  return restart();
}

bool OpenOcdLauncher::restart() {
  reset_and_halt();
  openocd_->must("start the core", "resume");
  return true;
}

void OpenOcdLauncher::send(std::string_view bytes) {
  if (port_) return port_->send(bytes);
  if (console_input_.size() < max_input_bytes) console_input_ += bytes;
  next_poll_ = Instant::min();
}

OpenOcdLauncher::Core OpenOcdLauncher::serve(std::string_view procedure, std::string& bytes) {
  constexpr size_t max_at_once = 1024;
  const std::span input(reinterpret_cast<const uint8_t*>(console_input_.data()),
                        std::min(console_input_.size(), max_at_once));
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
    console_input_.erase(0, numbers.at(1));
    for (const uint32_t byte : std::span(numbers).subspan(2)) bytes += static_cast<char>(byte);
    last_activity_ = Clock::now();
    return Core::served;
  }
  if (news->starts_with("exit")) {
    exit_status_ = numbers.at(1);
    return Core::exited;
  }
  return news == "running" ? Core::running : news == "waiting" ? Core::waiting : Core::stopped;
}

std::optional<Death> OpenOcdLauncher::receive(std::string& bytes, Instant deadline) {
  if (stub_.is_open()) {
    relay_to_debugger(bytes);
  } else if (Clock::now() >= next_poll_) {
    core_ = serve("manx_serve", bytes);
    if (core_ == Core::stopped || core_ == Core::exited) {
      // The session must first see the last bytes, which may end the test that was running.
      if (port_) port_->receive(bytes, Clock::now() + 50ms);
      return bytes.empty() ? std::optional(explain_stop()) : std::nullopt;
    }
    // Calls come in bursts, so the probe is asked less often the longer the core has been quiet.
    const Instant now = Clock::now();
    next_poll_ = core_ == Core::waiting
                     ? last_activity_ + longest_read
                     : now + std::min<Duration>((now - last_activity_) / 4, port_ ? 100ms : 20ms);
  }
  const Instant until = bytes.empty() ? std::min(deadline, next_poll_) : Instant::min();
  if (port_) {
    port_->receive(bytes, until);
  } else {
    wait_readable({}, until);
  }
  return std::nullopt;
}

// With a debugger attached, a lockup or a breakpoint instruction halts the core.
Death OpenOcdLauncher::explain_stop() {
  std::string cause = "the core halted, as on a breakpoint instruction";
  if (contains(openocd_->messages(), "lockup")) cause = "core lockup";
  if (core_ == Core::exited) cause = fmt::format("exit({}) was called through semihosting", exit_status_);
  return {cause, false, stop_core()};
}

std::string OpenOcdLauncher::advice_on_silence() const {
  return port_ ? port_->advice_on_silence() : advice_on_start_up(board_);
}

std::optional<ArmRegisters> OpenOcdLauncher::stop_core() {
  const std::vector<uint32_t> values = numbers_in(openocd_->try_to("manx_stop").value_or(""));
  ArmRegisters registers;
  if (values.size() < registers.r.size()) return std::nullopt;
  std::copy_n(values.begin(), registers.r.size(), registers.r.begin());
  if (values.size() > registers.r.size()) registers.process_stack = values.back();
  return registers;
}

std::optional<std::string> OpenOcdLauncher::read_stopped_memory(Address address, size_t size) {
  const std::optional<std::string> reply =
      openocd_->try_to(fmt::format("read_memory {} 32 {}", address, (size + 3) / 4));
  if (!reply) return std::nullopt;
  std::string bytes;
  for (const uint32_t word : numbers_in(*reply)) bytes += bytes_of(word);
  return bytes.substr(0, size);
}

}  // namespace manx
