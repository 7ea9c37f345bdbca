#include "tests/support/model_target.hpp"
#include "verdict/verdict.hpp"

#include <manx/test.h>

namespace tests {
namespace {

using namespace manx;
using Fields = wire::Command<uint32_t>;

constexpr Address first_entry = 0x1000;
constexpr Address pass_over_entry = 0x800;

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

  bool restart() override {
    ++run_.restarts;
    if (!options_.can_restart) return false;
    to_host_.clear();
    boot();
    return true;
  }

  void on_connected(Address /*load_offset*/) override {}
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
    announce(MANX_FRAME_BOOTED);
  }

  bool take_command() {
    to_target_.erase(0, to_target_.find(static_cast<char>(MANX_WIRE_MARK)));
    if (to_target_.size() < Fields::wire_bytes) return false;
    const std::string bytes = to_target_.substr(0, Fields::wire_bytes);
    to_target_.erase(0, bytes.size());
    if (crc_of(Fields::crc_seed, bytes.substr(1)) != 0) return true;
    const auto command = load<Fields>(bytes);
    counter_ = command.token;
    if (command.type == MANX_COMMAND_GREET) {
      announce(state_);
    } else if (command.type == MANX_COMMAND_RESTART || ++runs_ == options_.reset_before_run) {
      boot();
    } else if (state_ != MANX_FRAME_HALTED) {
      state_ = MANX_FRAME_IDLE;
      if (command.address == pass_over_entry) return take_pass_over(command);
      emit(MANX_FRAME_STARTED);
      const size_t first = (command.address - first_entry) / 4;
      for (size_t index = first; index < first + command.count && act(scripts_.at(index)); ++index)
        emit(MANX_FRAME_ENDED);
    }
    return true;
  }

  bool take_pass_over(const Fields& command) {
    const std::string arguments = to_target_.substr(0, command.argument_bytes + size_t{MANX_WIRE_CRC_BYTES});
    to_target_.erase(0, arguments.size());
    passes_over_ = crc_of(command.token, arguments) == 0;
    if (passes_over_) emit(MANX_FRAME_STARTED);
    if (passes_over_) emit(MANX_FRAME_ENDED);
    return true;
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
    if (is(Script::prints)) to_host_ += through_wire("hello\n");
    if (is(Script::expects_fault)) emit_event(MANX_FRAME_EXPECTING, MANX_IS_FAULTS);
    if (is(Script::expects_reset, Script::fails_expecting_reset))
      emit_event(MANX_FRAME_EXPECTING, MANX_IS_RESETS);
    if (is(Script::fails, Script::requires_false, Script::fails_expecting_reset)) {
      emit(MANX_FRAME_VALUE, "1234");
      emit_event(MANX_FRAME_FAILED, MANX_IS_EQ);
    }
    if (is(Script::skips)) emit_event(MANX_FRAME_SKIPPED, MANX_IS_MESSAGE);
    if (is(Script::requires_false, Script::skips)) announce(MANX_FRAME_LEFT);
    if (is(Script::faults, Script::expects_fault)) announce(MANX_FRAME_HALTED);
    if (is(Script::resets, Script::expects_reset, Script::fails_expecting_reset)) boot();
    is_hung_ = is(Script::hangs);
    return is(Script::passes, Script::fails, Script::prints);
  }

  const std::vector<Script>& scripts_;
  const ModelOptions& options_;
  ModelRun& run_;
  std::string to_target_;
  std::string to_host_;
  uint32_t counter_ = 0;
  int state_ = MANX_FRAME_BOOTED;
  bool is_hung_ = false;
  bool passes_over_ = false;
  bool has_failed_once_ = false;
  size_t reads_ = 0;
  size_t runs_ = 0;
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
    case Script::requires_false:
    case Script::fails_expecting_reset:
      return Verdict::fail;
    case Script::skips:
      return Verdict::skip;
    case Script::faults:
    case Script::resets:
      return Verdict::fault;
    case Script::hangs:
      return Verdict::timeout;
    default:
      return Verdict::pass;
  }
}

ModelRun run_model(const std::vector<Script>& scripts, const ModelOptions& options) {
  const Suite suite{"model"};
  const TestOptions no_options;
  std::deque<Test> table;
  Plan plan;
  for (size_t index = 0; index < scripts.size(); ++index) {
    plan.push_back({&table.emplace_back(Test{
        .name = "model.test", .entry = first_entry + 4 * index, .suite = &suite, .options = &no_options})});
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
  });
  Session session(
      schedule, rig,
      {.isolate = options.isolate, .token_seed = scripts.size(), .pass_over_entry = pass_over_entry});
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
