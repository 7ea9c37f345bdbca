#include "tests/support/model_target.hpp"
#include "verdict/verdict.hpp"

#include <manx/test.h>

namespace tests {
namespace {

using namespace manx;
using Fields = wire::Command<uint32_t>;

constexpr Address first_entry = 0x1000;
constexpr Address pass_over_entry = 0x800;
constexpr Address batch_entry = 0x900;
constexpr size_t batch_bytes = 64;

// A scenario's entries, in the order of their letters. The one for "s" is also the test of the rows.
constexpr Address first_stage_entry = 0x700;
constexpr std::string_view stage_letters = "(asb)";
constexpr Address entry_of_stage(char letter) { return first_stage_entry + 4 * stage_letters.find(letter); }

// Takes what it reads from the front of `bytes`.
struct BatchReader {
  std::string_view bytes;

  uint8_t byte() {
    REQUIRE_FALSE(bytes.empty());
    return static_cast<uint8_t>(std::exchange(bytes, bytes.substr(1)).front());
  }
  int64_t field() {
    uint64_t bits = 0;
    for (unsigned shift = 0, next = 0x80; next >= 0x80; shift += 7)
      bits |= uint64_t{(next = byte()) & 0x7f} << shift;
    return static_cast<int64_t>(bits >> 1 ^ (0 - (bits & 1)));
  }
  std::string slots(int64_t count) {
    std::string unpacked;
    for (; count != 0; --count) {
      for (unsigned mask = byte() | 0x100U; mask != 1; mask >>= 1)
        unpacked += static_cast<char>((mask & 1) != 0 ? byte() : 0);
    }
    return unpacked;
  }
};

uint32_t crc_of(uint32_t seed, std::string_view bytes) {
  return manx_wire_crc(seed, reinterpret_cast<const uint8_t*>(bytes.data()), bytes.size());
}

class ModelRig : public Rig {
 public:
  ModelRig(const std::vector<Script>& scripts, const ModelOptions& options, ModelRun& run)
      : scripts_(scripts), options_(options), run_(run) {
    boot();
  }

  void send(std::string_view bytes) override { to_target_ += through_wire(bytes); }

  bool write_memory(Address /*address*/, std::string_view bytes) override {
    REQUIRE_LE(bytes.size(), batch_bytes);
    if (options_.has_debug_port) buffer_ = bytes;
    return options_.has_debug_port;
  }

  [[nodiscard]] std::optional<unsigned> port_baud() const override {
    return options_.is_port ? std::optional(0U) : std::nullopt;
  }

  bool restart() override {
    ++run_.restarts;
    if (!options_.can_restart) return false;
    to_host_.clear();
    boot();
    return true;
  }

  bool on_connected(Address /*load_offset*/) override { return true; }
  Crash analyze(const std::optional<Halt>& /*halt*/, const Capture& /*output*/) override { return {}; }
  std::string format_note(const CheckEvent& /*note*/) override { return ""; }
  RigError silence(Duration /*waited*/, const Capture& /*heard*/) override { return {"silence", ""}; }

  // Lets the target work, and returns some of what it has sent.
  std::string receive() {
    while (!is_hung_ && take_command()) {
    }
    std::string bytes = to_host_.substr(0, 1 + reads_++ % 23);
    to_host_.erase(0, bytes.size());
    return bytes;
  }

 private:
  std::string through_wire(std::string_view bytes) {
    std::string arrived;
    for (const char byte : bytes) {
      arrived += options_.damage ? options_.damage(run_.wire_bytes, byte) : std::string(1, byte);
      ++run_.wire_bytes;
    }
    return arrived;
  }

  void emit(int type, std::string_view payload = "") {
    to_host_ += through_wire(encode_frame(counter_++, type, payload));
  }
  void emit_event(int type, ManxCheck check) { emit(type, bytes_of(wire::Event<uint32_t>{0x100, check})); }

  void announce(int type) {
    state_ = type;
    emit(type,
         type == MANX_FRAME_BOOTED ? std::string(bytes_of(wire::Hello<uint32_t>{MANX_WIRE_VERSION, 0})) : "");
  }

  void boot() {
    to_target_.clear();
    counter_ = 0;
    passes_over_ = false;
    is_hung_ = false;
    receipt_.reset();
    announce(MANX_FRAME_BOOTED);
    if (options_.is_port) to_host_.clear();
  }

  void await_receipt(bool then_fails) {
    receipt_ = static_cast<char>(wire::receipt_for(counter_));
    fails_after_receipt_ = then_fails;
    emit(MANX_FRAME_WAITING);
  }

  void fail() {
    emit(MANX_FRAME_VALUE, "1234");
    emit_event(MANX_FRAME_FAILED, MANX_IS_EQ);
  }

  bool take_receipt() {
    const size_t at = receipt_ ? to_target_.find(*receipt_) : std::string::npos;
    if (at >= to_target_.find(static_cast<char>(MANX_WIRE_MARK))) return false;
    to_target_.erase(0, at + 1);
    if (fails_after_receipt_) fail();
    has_failed_once_ |= fails_after_receipt_;
    fails_after_receipt_ ? await_receipt(false) : boot();
    return true;
  }

  bool take_command() {
    if (take_receipt()) return true;
    to_target_.erase(0, to_target_.find(static_cast<char>(MANX_WIRE_MARK)));
    if (to_target_.size() < Fields::wire_bytes) return false;
    const std::string bytes = to_target_.substr(0, Fields::wire_bytes);
    const auto command = load<Fields>(bytes);
    const bool is_whole = crc_of(Fields::crc_seed, bytes.substr(1)) == 0;
    const bool is_in_buffer = command.type == MANX_COMMAND_RUN_BATCH && command.setup != 0;
    const bool reads_on =
        is_whole && command.argument_bytes != 0 && !is_in_buffer && state_ != MANX_FRAME_HALTED;
    const size_t more_bytes = reads_on ? command.argument_bytes + size_t{MANX_WIRE_CRC_BYTES} : 0;
    if (to_target_.size() < bytes.size() + more_bytes) return false;
    const std::string arguments = is_in_buffer ? buffer_ : to_target_.substr(bytes.size(), more_bytes);
    to_target_.erase(0, bytes.size() + more_bytes);
    if (!is_whole) return true;
    const uint32_t own_counter = std::exchange(counter_, command.token);
    if (command.type == MANX_COMMAND_GREET) {
      announce(state_);
      if (receipt_) counter_ = own_counter;
    } else if (command.type == MANX_COMMAND_PAD) {
      if (state_ != MANX_FRAME_HALTED) state_ = MANX_FRAME_IDLE;
    } else if (command.type == MANX_COMMAND_RESTART || ++run_.run_commands == options_.reset_before_run) {
      boot();
    } else if (state_ != MANX_FRAME_HALTED) {
      state_ = MANX_FRAME_IDLE;
      if (!arguments.empty() && crc_of(command.token, arguments) != 0) return true;
      emit(MANX_FRAME_STARTED);
      command.type == MANX_COMMAND_RUN_BATCH ? run_batch(command, {arguments})
                                             : run_tests(command, arguments);
    }
    return true;
  }

  void run_tests(const Fields& command, std::string_view arguments) {
    Address entry = command.address;
    for (size_t index = 0; index < command.count && call(entry, arguments); ++index) {
      emit(MANX_FRAME_ENDED);
      entry += 4 * static_cast<Address>(
                       command.type == MANX_COMMAND_RUN ? 1 : load<int16_t>(arguments.substr(2 * index)));
    }
  }

  void run_batch(const Fields& command, BatchReader batch) {
    std::array<int64_t, MANX_BATCH_FIELDS> fields{};
    for (size_t left = command.count; left != 0;) {
      unsigned head = batch.byte();
      for (int64_t& field : fields) {
        if ((std::exchange(head, head >> 1) & 1) != 0) field = batch.field();
      }
      const uint32_t counter_before = counter_;
      if (!call(batch_entry + 4 * static_cast<Address>(fields[MANX_BATCH_ENTRY]),
                batch.slots(fields[MANX_BATCH_SLOTS])))
        return;
      if (--left != 0 && head == MANX_STOP_ON_MESSAGE && counter_ != counter_before)
        return emit(MANX_FRAME_STOPPED);
      emit(MANX_FRAME_ENDED);
    }
  }

  // Returns whether the call came to its end.
  bool call(Address entry, std::string_view arguments) {
    if (entry == pass_over_entry) return passes_over_ = true;
    if (entry >= first_entry) {
      const size_t index = (entry - first_entry) / 4;
      return act(scripts_.at(options_.layout == Layout::scattered ? scripts_.size() - 1 - index : index));
    }
    run_.calls += stage_letters.at((entry - first_stage_entry) / 4);
    return run_.calls.back() != 's' || act(scripts_.at(load<uint32_t>(arguments)));
  }

  // Returns whether the test came to its end.
  bool act(Script script) {
    const auto is = [&](auto... any) { return ((script == any) || ...); };
    if (std::exchange(passes_over_, false)) {
      emit_event(MANX_FRAME_NOTED, MANX_IS_PASSED_OVER);
      return true;
    }
    if (is(Script::fails_first_time))
      script = std::exchange(has_failed_once_, true) ? Script::passes : Script::fails;
    if (is(Script::fails_first_time_expecting_reset))
      script = has_failed_once_ ? Script::expects_reset : Script::fails_expecting_reset;
    if (is(Script::resets_first_time))
      script = std::exchange(has_failed_once_, true) ? Script::passes : Script::resets;
    if (is(Script::prints)) to_host_ += through_wire("hello\n");
    if (is(Script::expects_fault)) emit_event(MANX_FRAME_EXPECTING, MANX_IS_FAULTS);
    if (is(Script::expects_reset, Script::fails_expecting_reset)) {
      emit_event(MANX_FRAME_EXPECTING, MANX_IS_RESETS);
      await_receipt(is(Script::fails_expecting_reset));
    }
    if (is(Script::fails, Script::requires_false)) fail();
    if (is(Script::skips)) emit_event(MANX_FRAME_SKIPPED, MANX_IS_MESSAGE);
    if (is(Script::requires_false, Script::skips)) announce(MANX_FRAME_LEFT);
    if (is(Script::faults, Script::expects_fault)) announce(MANX_FRAME_HALTED);
    if (is(Script::resets)) boot();
    is_hung_ = is(Script::hangs);
    return is(Script::passes, Script::fails, Script::prints);
  }

  const std::vector<Script>& scripts_;
  const ModelOptions& options_;
  ModelRun& run_;
  std::string to_target_;
  std::string to_host_;
  std::string buffer_;
  uint32_t counter_ = 0;
  int state_ = MANX_FRAME_BOOTED;
  std::optional<char> receipt_;  // that a test waits for
  bool fails_after_receipt_ = false;
  bool is_hung_ = false;
  bool passes_over_ = false;
  bool has_failed_once_ = false;
  size_t reads_ = 0;
};

void drive(Session& session, ModelRig& rig, Instant& now) {
  session.start(true);
  for (size_t turn = 0; !session.done(); ++turn) {
    REQUIRE_LT(turn, 1'000'000);
    const std::string bytes = rig.receive();
    if (bytes.empty()) {
      REQUIRE(session.deadline() != Instant::max());
      now = std::max(now, session.deadline());
    } else {
      session.on_bytes(bytes, now);
    }
    if (!session.done()) session.on_tick(now);
  }
}

}  // namespace

std::string encode_frame(uint32_t counter, int type, std::string_view payload) {
  std::string frame{static_cast<char>(MANX_WIRE_MARK), static_cast<char>(type), static_cast<char>(counter),
                    static_cast<char>(payload.size())};
  frame += payload;
  return frame.append(bytes_of(crc_of(counter, frame)));
}

Verdict true_verdict(Script script) {
  switch (script) {
    case Script::fails:
    case Script::fails_first_time:
    case Script::fails_first_time_expecting_reset:
    case Script::requires_false:
    case Script::fails_expecting_reset:
      return Verdict::fail;
    case Script::skips:
      return Verdict::skip;
    case Script::faults:
    case Script::resets:
    case Script::resets_first_time:
      return Verdict::fault;
    case Script::hangs:
      return Verdict::timeout;
    default:
      return Verdict::pass;
  }
}

ModelRun run_model(const std::vector<Script>& scripts, const ModelOptions& options) {
  const Layout layout = options.layout;
  const Suite suite =
      layout == Layout::scenarios ? Suite{"model", entry_of_stage('('), entry_of_stage(')')} : Suite{"model"};
  const TestOptions no_options;
  std::deque<Test> table;
  const auto test_at = [&](Address entry) {
    return &table.emplace_back(
        Test{.name = "model.test", .entry = entry, .suite = &suite, .options = &no_options});
  };
  Plan plan;
  for (size_t index = 0; index < scripts.size(); ++index) {
    const std::string slot(bytes_of(uint64_t{index}));
    const Test* scripted = test_at(entry_of_stage('s'));
    if (layout == Layout::rows) {
      plan.push_back({.test = scripted, .arguments = slot});
    } else if (layout == Layout::scenarios) {
      plan.push_back(
          {.test = scripted,
           .steps = {{test_at(entry_of_stage('a'))}, {scripted, "", slot}, {test_at(entry_of_stage('b'))}}});
    } else {
      plan.push_back(
          {test_at(first_entry + 4 * (layout == Layout::range ? index : scripts.size() - 1 - index))});
    }
  }

  ModelRun run;
  ModelRig rig(scripts, options, run);
  const auto judge = [](const Job& /*job*/, const Attempt& attempt, Result& result) {
    manx::judge(attempt, result);
    result.output = attempt.output.text();
  };
  Schedule schedule(plan, "model", {}, judge, [&](const Result& result) {
    run.verdicts.push_back(result.verdict);
    run.outputs.push_back(result.output);
    run.steps.push_back(result.step);
  });
  Session session(schedule, rig,
                  {.isolate = options.isolate,
                   .token_seed = scripts.size(),
                   .pass_over_entry = pass_over_entry,
                   .batch_entry = layout >= Layout::rows ? batch_entry : 0,
                   .batch_buffer = {0, batch_bytes}});
  Instant now;
  try {
    drive(session, rig, now);
  } catch (const RigError& error) {
    run.problem = error.what();
    session.abandon(run.problem, true);
  }
  run.elapsed = now - Instant();
  return run;
}

}  // namespace tests
