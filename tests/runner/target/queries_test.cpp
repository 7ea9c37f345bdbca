#include "target/queries.hpp"

#include "tests/support/command.hpp"
#include "tests/support/model_target.hpp"

using namespace manx;

namespace {

// Answers each question, but only after longer than the first wait, as on a busy computer.
class SlowChannel : public Channel {
 public:
  void drain(std::string& /*bytes*/) override {}
  void discard() override {}

  void send(std::string_view bytes) override {
    token_ = load<uint32_t>(bytes.substr(bytes.find(static_cast<char>(MANX_WIRE_MARK)) + 4));
    asked_ = Clock::now();
  }

  void watch(Poller& poller) const override { poller.wake_by(asked_ + delay); }

  void receive(const Poller& /*poller*/, std::string& bytes) override {
    if (Clock::now() >= asked_ + delay) bytes += tests::encode_frame(token_, MANX_FRAME_VALUE, "late");
  }

 private:
  static constexpr std::chrono::milliseconds delay{1000};

  uint32_t token_ = 0;
  Instant asked_;
};

struct NoControl : Control {
  bool reset() override { return false; }
  void run() override {}
};

}  // namespace

TEST(queries, waits_longer_for_a_target_that_is_slow) {
  TargetParts parts{{}, std::make_unique<NoControl>()};
  parts.add_channel<SlowChannel>();
  const Board board;
  Target target(board, std::move(parts));
  CHECK_EQ(query_memory(target, 4, 0x100, 4).value_or("no answer"), "late");
}
