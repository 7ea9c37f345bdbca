#include "target/queries.hpp"

#include <thread>

#include "tests/support/command.hpp"
#include "tests/support/model_target.hpp"

using namespace manx;

namespace {

// Answers each question, but only after longer than the first wait, as on a busy computer.
class SlowTarget : public Launcher {
 public:
  bool start() override { return true; }
  bool restart() override { return false; }
  [[nodiscard]] std::string advice_on_silence() const override { return ""; }

  void send(std::string_view bytes) override {
    token_ = load<uint32_t>(bytes.substr(bytes.find(static_cast<char>(MANX_WIRE_MARK)) + 4));
    asked_ = Clock::now();
  }

  std::optional<Death> receive(std::string& bytes, Instant deadline) override {
    if (deadline - asked_ > std::chrono::seconds(1)) {
      bytes += tests::encode_frame(token_, MANX_FRAME_VALUE, "late");
    } else {
      std::this_thread::sleep_until(deadline);
    }
    return std::nullopt;
  }

 private:
  uint32_t token_ = 0;
  Instant asked_;
};

}  // namespace

TEST(link, waits_longer_for_a_target_that_is_slow) {
  SlowTarget target;
  CHECK_EQ(Link(target, 4).read_memory(0x100, 4).value_or("no answer"), "late");
}
