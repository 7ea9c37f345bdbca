#include "system/serial_port.hpp"

#include <asm/termbits.h>
#include <fcntl.h>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <sys/file.h>
#include <sys/ioctl.h>

#include <unistd.h>
#include <algorithm>
#include "support/error.hpp"
#include "system/interruption.hpp"
#include "system/port_names.hpp"

namespace manx {
namespace {

using namespace std::chrono_literals;

constexpr Duration return_limit = 5s;
constexpr size_t max_unsent_bytes = 65536;

RigError busy(const std::string& path) {
  const std::string holder = port_holder(path);
  return {
      fmt::format("the port {} is busy: {} has it open", path, holder.empty() ? "another program" : holder),
      "close that program, which may be a terminal, ModemManager or another run"};
}

RigError cannot_open(const std::string& path) {
  if (errno == EBUSY) return busy(path);
  if (errno == EACCES || errno == EPERM) {
    return {fmt::format("you have no permission to open the port {}", path),
            "join its group (on Debian: sudo adduser $USER dialout), and log in again"};
  }
  return {fmt::format("cannot open the port {}: {}", path, system_reason()), "plug the board in again"};
}

// flock binds only the programs that ask, and exclusive mode does not bind root, so both are used.
void claim(int device, const std::string& path) {
  int is_exclusive = 0;
  ioctl(device, TIOCGEXCL, &is_exclusive);
  if (is_exclusive != 0 || flock(device, LOCK_EX | LOCK_NB) != 0) throw busy(path);
}

// 8N1 with no flow control. Without HUPCL the next opening does not move DTR, which resets some boards.
bool make_raw(int device, unsigned baud) {
  termios2 modes{};
  modes.c_cflag = CS8 | CREAD | CLOCAL | BOTHER;
  modes.c_ispeed = modes.c_ospeed = baud;
  // Older programs can read back only a rate that has a name.
  for (const auto& [rate, name] : {std::pair(9600U, B9600),
                                   {19200U, B19200},
                                   {38400U, B38400},
                                   {57600U, B57600},
                                   {115200U, B115200},
                                   {230400U, B230400}}) {
    if (rate == baud) modes.c_cflag = (modes.c_cflag & ~tcflag_t{CBAUD}) | static_cast<tcflag_t>(name);
  }
  modes.c_cc[VMIN] = 1;
  return ioctl(device, TCSETS2, &modes) == 0;
}

bool set_line(int device, int line, bool is_on) {
  return ioctl(device, is_on ? TIOCMBIS : TIOCMBIC, &line) == 0;
}

Descriptor open_device(const std::string& path) {
  return Descriptor(open(path.c_str(), O_RDWR | O_NOCTTY | O_NONBLOCK | O_CLOEXEC));
}

}  // namespace

Descriptor open_pseudo_terminal(const std::string& path) {
  Descriptor device = open_device(path);
  return device && make_raw(device.get(), SerialSettings().baud) ? std::move(device) : Descriptor();
}

void write_or_keep(int descriptor, std::string_view bytes, std::string& unsent) {
  if (unsent.size() < max_unsent_bytes) unsent += bytes;
  const ssize_t count = unsent.empty() ? 0 : write(descriptor, unsent.data(), unsent.size());
  if (count > 0) unsent.erase(0, static_cast<size_t>(count));
}

bool SerialPort::exists() const { return !matching_ports(settings_.port).empty(); }

std::string SerialPort::find_path() const {
  const std::vector<std::string> paths = matching_ports(settings_.port);
  if (paths.empty()) {
    throw RigError(fmt::format("there is no port {}{}", settings_.port, describe_usb_ports()),
                   "plug the board in, or name its port");
  }
  if (paths.size() > 1) {
    throw RigError(fmt::format("several ports match {}:\n    {}", settings_.port, fmt::join(paths, "\n    ")),
                   "name one of them");
  }
  return paths.front();
}

void SerialPort::open() {
  const std::string path = find_path();
  Descriptor device = open_device(path);
  if (!device) throw cannot_open(path);
  if (isatty(device.get()) == 0)
    throw RigError(fmt::format("{} is not a serial port{}", path, describe_usb_ports()),
                   "name the board's port");
  claim(device.get(), path);
  if (!make_raw(device.get(), settings_.baud)) {
    throw RigError(
        fmt::format("cannot set the port {} to {} baud: {}", path, settings_.baud, system_reason()),
        "choose another rate with --baud");
  }
  // RTS first: where DTR is reset and RTS the boot loader's pin, the firmware then starts. A pseudo-terminal
  // has neither line, and would stay exclusive after a killed run.
  if (set_line(device.get(), TIOCM_RTS, settings_.rts)) {
    set_line(device.get(), TIOCM_DTR, settings_.dtr);
    ioctl(device.get(), TIOCEXCL);
  }
  device_ = std::move(device);
  discard();
}

void SerialPort::open_when_back() {
  for (const Instant limit = Clock::now() + return_limit; Clock::now() < limit && !was_interrupted();) {
    try {
      return open();
    } catch (const RigError&) {
      wait_readable({}, Clock::now() + 20ms);
    }
  }
  if (exists()) return open();
  throw RigError(fmt::format("the port {} went away, and did not come back within {}{}", settings_.port,
                             format_duration(return_limit), describe_usb_ports()),
                 "check the board's cable and power; a name in /dev/serial/by-id survives a replug");
}

void SerialPort::close() {
  if (!device_) return;
  ioctl(device_.get(), TIOCNXCL);
  device_ = Descriptor();
}

void SerialPort::discard() {
  unsent_.clear();
  ioctl(device_.get(), TCFLSH, TCIOFLUSH);
}

void SerialPort::send(std::string_view bytes) { write_or_keep(device_.get(), bytes, unsent_); }

void SerialPort::read(std::string& bytes) {
  if (read_available(device_.get(), bytes)) return;
  close();
  open_when_back();
}

}  // namespace manx
