#include "tools/farm/boards/hand_console.hpp"

#include "channel/tcp_channel.hpp"
#include "cli/command.hpp"
#include "support/text.hpp"
#include "system/descriptor.hpp"
#include "system/interruption.hpp"
#include "system/raw_keys.hpp"
#include "target/target.hpp"

namespace manx::farm {
namespace {

constexpr char leaving_key = 0x1d;  // Ctrl-]

// `Line` is a Channel or a Target. `receive` returns false once the line has ended.
template <class Line, class Receive>
void relay_console(Line& line, const Receive& receive, const std::function<bool()>& has_lease) {
  const RawKeys raw;
  FrameFilter filter;
  std::string unshown;
  bool has_input = true;
  Instant last_activity = Clock::now();
  while (!was_interrupted() && (has_input || Clock::now() < last_activity + 2s)) {
    if (!has_lease()) throw RigError("the lease has ended", "lease the board again");
    std::string keys;
    if (has_input && wait_readable({stdin_fd}, Instant::min())) {
      has_input = read_available(stdin_fd, keys);
      last_activity = Clock::now();
    }
    if (!keys.empty()) line.send(keys.substr(0, keys.find(leaving_key)));
    if (contains(keys, {&leaving_key, 1})) return;
    std::string bytes;
    const bool goes_on = receive(bytes, Clock::now() + 20ms);
    if (!bytes.empty()) last_activity = Clock::now();
    unshown += filter.text_of(bytes);
    std::erase(unshown, '\r');
    // The rest of a UTF-8 character may be on its way.
    const bool may_be_cut = !bytes.empty() && !unshown.empty() &&
                            static_cast<uint8_t>(unshown.back()) >= 0x80 && unshown.size() < 256;
    if (!may_be_cut || !goes_on) print_output(printable(std::exchange(unshown, "")));
    if (!goes_on) return;
  }
}

}  // namespace

void run_console(RackBoard& rack, const std::string& image, const std::function<bool()>& has_lease) {
  if (!image.empty()) {
    const Image firmware(image);
    const Board board = rack.launching(firmware);
    Target target(board, make_parts(firmware, board));
    target.start();
    return relay_console(
        target, [&](std::string& bytes, Instant deadline) { return !target.receive(bytes, deadline); },
        has_lease);
  }
  const Board board = describe_board(rack.spec());
  const std::unique_ptr<Channel> channel = make_port_channel(board.serial);
  Channel& port = *channel;
  port.reopen();
  FrameFilter filter;
  const auto receive = [&](std::string& bytes, Instant deadline) {
    Poller poller(deadline);
    port.watch(poller);
    poller.wait();
    port.receive(poller, bytes);
    rack.log().add_output(filter.text_of(bytes));
    return true;
  };
  relay_console(port, receive, has_lease);
}

}  // namespace manx::farm
