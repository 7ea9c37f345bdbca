// --port tcp://HOST:PORT, against servers that the tests start on loopback.
#include <fmt/format.h>

#include "system/interruption.hpp"
#include "system/loopback.hpp"
#include "system/serial_port.hpp"
#include "tests/support/farms.hpp"
#include "tests/support/flashed_board.hpp"
#include "tests/support/report.hpp"

using namespace tests;

namespace {

// Passes bytes between one client at a time and a board's serial port.
class SerialServer {
 public:
  enum class Then : uint8_t { goes_on, drops_the_client, ends };

  // `on_middle` is what it does when the client first sends the word "middle".
  explicit SerialServer(std::string banner = "", Then on_middle = Then::goes_on)
      : banner_(std::move(banner)), on_middle_(on_middle), thread_([this](const std::stop_token& stop) {
          while (!stop.stop_requested() && listener_) serve();
        }) {}

  [[nodiscard]] std::string port() const { return fmt::format("tcp://127.0.0.1:{}", number_); }
  [[nodiscard]] int clients() const { return clients_; }

 private:
  void serve() {
    manx::wait_readable({listener_.get(), client_.get(), uart_.get()},
                        manx::Clock::now() + std::chrono::milliseconds(10));
    if (manx::Descriptor next = manx::accept_from(listener_)) {
      client_ = std::move(next);
      ++clients_;
      manx::write_all(client_.get(), banner_);
    }
    std::string down;
    if (!manx::read_available(client_.get(), down)) client_ = manx::Descriptor();
    if (manx::contains(down, "middle") && on_middle_ != Then::goes_on) {
      if (std::exchange(on_middle_, Then::goes_on) == Then::ends) listener_ = manx::Descriptor();
      client_ = manx::Descriptor();
      return;
    }
    manx::write_all(uart_.get(), down);
    std::string up;
    manx::read_available(uart_.get(), up);
    manx::write_all(client_.get(), up);
  }

  std::string banner_;
  Then on_middle_;
  manx::Descriptor uart_ = manx::open_pseudo_terminal(SerialCable::port);
  manx::Descriptor listener_ = manx::listen_on_loopback(0);
  uint16_t number_ = manx::port_of(listener_);
  manx::Descriptor client_;
  std::atomic<int> clients_ = 0;
  std::jthread thread_;
};

struct Bench {
  std::string image = firmware("uart", {"qemu-m3"});
  Scratch scratch;
  EmulatedBoard board{{"-M", "mps2-an385", "-kernel", image}};

  [[nodiscard]] Report run(const Words& launch) const {
    const std::string list = "sum.of 2 3 first\nsum.of 2 2 middle\nboard.faults\nboard.passes_after";
    return manx_run(Words{image, "--list", write_file("list", list)} + launch);
  }
};

}  // namespace

TEST(tcp_port, is_connected_again_when_it_is_lost) {
  const Bench bench;
  const SerialServer server("", SerialServer::Then::drops_the_client);
  const std::string board = fmt::format("launcher = 'serial'\n[serial]\nport = '{}'", server.port());
  CHECK_EQ(bench.run({"--board", write_file("board.toml", board)}).verdicts(), "pass fail fault pass");
  CHECK_EQ(server.clients(), 2);
}

TEST(tcp_port, that_goes_for_good_blames_no_test) {
  const Bench bench;
  const SerialServer server("", SerialServer::Then::ends);
  // With --fail-fast each row has a command of its own, so the first is over by then.
  const Report report = bench.run({"--port", server.port(), "--fail-fast"});
  CHECK_EQ(report.status, 3);
  CHECK_EQ(report.verdicts(), "pass error not-run not-run");
  CHECK(has(report.output, server.port() + " went away, and did not come back within 5 s"));
  const Report again = bench.run({"--port", server.port()});
  CHECK_EQ(again.status, 3);
  CHECK(has(again.output, "cannot connect to " + server.port() + ": Connection refused"));
  CHECK(has(again.output, "next: start the serial server"));
}

TEST(tcp_port, must_be_raw) {
  const Bench bench;
  const SerialServer server("\xff\xfb\x01\xff\xfb\x03");
  const Report report = bench.run({"--port", server.port()});
  CHECK_EQ(report.status, 3);
  CHECK(has(report.output, "speaks Telnet"));
}

TEST(tcp_port, gives_no_verdict_from_other_firmware) {
  const std::string other = firmware("other", {"qemu-m3"});
  const Bench bench;
  const SerialServer server;
  const Report report = manx_run({other, "--port", server.port()});
  CHECK_EQ(report.status, 3);
  CHECK(has(report.output, "its firmware is stale"));
}

TEST(tcp_port, carries_the_uart_beside_openocd, "@flags") {
  const std::string image = firmware("uart", jtag_build("cortex-m3"));
  const Scratch scratch;
  const JtagBoard board = flashed_board("cortex-m3", image);
  const SerialServer server;
  CHECK_EQ(manx_run({image, "-t", "board.*", "--uart", server.port()}).verdicts(),
           "pass fault timeout fault pass");
}

TEST(tcp_port, serves_a_farms_board, "@flags") {
  const Bench bench;
  const SerialServer server;
  const Outcome outcome = run(write_farm(farm_build("firmware", "qemu-m3", bench.image) +
                                         farm_board("remote", "qemu-m3", "port = '" + server.port() + "'")));
  CHECK(has(outcome.output, "passed"));
  CHECK_GE(server.clients(), 2);
}
