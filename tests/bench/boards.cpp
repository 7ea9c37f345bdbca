#include "boards.hpp"

#include <fcntl.h>
#include <poll.h>
#include <termios.h>

#include <thread>

#include "projects.hpp"
#include "system/child_process.hpp"
#include "system/output_file.hpp"

namespace bench {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;

// Ten bits to a byte.
constexpr auto byte_time = 1'000'000'000ns / 11'520;

class EmptyWorkingFolder {
 public:
  EmptyWorkingFolder() {
    const Path folder = scratch_file("board");
    fs::remove_all(folder);
    fs::create_directory(folder);
    fs::current_path(folder);
  }
  EmptyWorkingFolder(const EmptyWorkingFolder&) = delete;
  ~EmptyWorkingFolder() { fs::current_path(earlier_); }

 private:
  Path earlier_ = fs::current_path();
};

// QEMU warns of the devices that nothing is plugged into.
int nothing() {
  static const manx::Descriptor null(open("/dev/null", O_RDWR | O_CLOEXEC));
  return null.get();
}

Words qemu_with(Words words) {
  words.insert(words.begin(), {"qemu-system-arm", "-nodefaults", "-display", "none"});
  return words;
}

void carry_slowly(const std::stop_token& stop, int from, int to, manx::Duration latency) {
  std::array<char, 64> bytes;
  for (manx::Instant line_free; !stop.stop_requested();) {
    pollfd end{from, POLLIN, 0};
    const bool was_idle = poll(&end, 1, 0) == 0;
    const ssize_t count = poll(&end, 1, 10) > 0 ? read(from, bytes.data(), bytes.size()) : 0;
    if (was_idle || line_free == manx::Instant()) line_free = manx::Clock::now() + latency;
    if (count <= 0) continue;
    std::this_thread::sleep_until(line_free += byte_time * count);
    manx::write_all(to, {bytes.data(), static_cast<size_t>(count)});
  }
}

class SerialBoard {
 public:
  SerialBoard(const Path& image, manx::Duration latency)
      : qemu_(qemu_with({"-M", "mps2-an385", "-serial", "stdio", "-kernel", image}),
              {uart_.theirs.get(), uart_.theirs.get(), nothing()}) {
    if (unlockpt(master_.get()) != 0) throw std::runtime_error("cannot open a pseudo-terminal");
    fs::create_symlink(ptsname(master_.get()), paced_port);
    slave_ = manx::Descriptor(open(paced_port, O_RDWR | O_NOCTTY | O_CLOEXEC));
    termios modes{};
    tcgetattr(slave_.get(), &modes);
    cfmakeraw(&modes);
    tcsetattr(slave_.get(), TCSANOW, &modes);
    to_board_ = std::jthread(carry_slowly, master_.get(), uart_.ours.get(), manx::Duration());
    from_board_ = std::jthread(carry_slowly, uart_.ours.get(), master_.get(), latency);
  }

 private:
  EmptyWorkingFolder folder_;
  manx::Pipe uart_ = manx::Pipe::both_ways();
  manx::Descriptor master_{posix_openpt(O_RDWR | O_NOCTTY | O_NONBLOCK | O_CLOEXEC)};
  manx::Descriptor slave_;  // kept open, so that the master never sees a hang-up
  manx::ChildProcess qemu_;
  std::jthread to_board_;
  std::jthread from_board_;
};

struct JtagBoard {
  EmptyWorkingFolder folder;
  manx::ChildProcess qemu{qemu_with({"-M", "lm3s6965evb", "-S", "-gdb", "unix:gdb.sock,server=on,wait=off"}),
                          {nothing(), nothing(), nothing()}};
  manx::ChildProcess port{{JTAG_BOARD, "cortex-m3", "gdb.sock", "jtag.sock"}, {}};
};

}  // namespace

std::shared_ptr<void> start_serial_board(const Path& image, std::chrono::milliseconds latency) {
  return std::make_shared<SerialBoard>(image, latency);
}

std::shared_ptr<void> start_jtag_board() {
  auto board = std::make_shared<JtagBoard>();
  for (const manx::Instant deadline = manx::Clock::now() + 30s; !fs::exists("jtag.sock");) {
    if (manx::Clock::now() > deadline) throw std::runtime_error("the simulated JTAG port did not start");
    std::this_thread::sleep_for(5ms);
  }
  return board;
}

std::string jtag_board_folder() { return fs::canonical(own_file("../jtag_board/cortex-m3")); }

}  // namespace bench
