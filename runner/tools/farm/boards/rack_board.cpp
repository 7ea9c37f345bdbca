#include "tools/farm/boards/rack_board.hpp"

#include <fmt/format.h>

#include "channel/tcp_channel.hpp"
#include "cli/launch_options.hpp"
#include "control/openocd.hpp"
#include "system/interruption.hpp"
#include "target/target.hpp"

namespace manx::farm {
namespace {

// A platform is any label. One that is a shipped board's name also says how to launch.
std::string choice_of_board(const FarmBoard& spec) {
  return spec.board.empty() && is_shipped_board(spec.platform) ? spec.platform : spec.board;
}

// A port takes the place of an emulator, but only carries the UART of a board that has a probe.
void fit_to_rack(Board& board, const FarmBoard& spec) {
  if (!spec.port.empty() && is_emulated(board)) board.launcher = Board::Launcher::serial;
  if (!spec.port.empty()) board.serial.port = spec.port;
  if (!spec.probe.empty()) board.openocd.probe = spec.probe;
  if (spec.baud != 0) board.serial.baud = spec.baud;
  board.is_leased = true;
}

// An emulator's passes must not go down as a real board's.
void refuse_stand_in(const Board& board, const FarmBoard& spec) {
  if (spec.probe.empty() || !is_emulated(board)) return;
  throw InputError({}, fmt::format("the board '{}' has a probe, but its tests would be emulated", spec.name),
                   R"(say how to flash it, with a line like board = "microbit" or a board.toml's path)");
}

}  // namespace

bool is_emulated(const Board& board) { return !board.is_hardware(); }

Board describe_board(const FarmBoard& spec) {
  const std::optional<Board> known = load_board(choice_of_board(spec));
  if (!known && !spec.board.empty()) {
    throw InputError(
        {}, fmt::format("the board '{}' names '{}', which Manx does not ship", spec.name, spec.board),
        "give the path of a board.toml");
  }
  Board board = known.value_or(Board());
  board.name = spec.platform;
  fit_to_rack(board, spec);
  if (known) refuse_stand_in(board, spec);
  return board;
}

class RackBoard::Monitor : public TargetMonitor {
 public:
  Monitor(RackBoard& rack, std::function<void()> on_started)
      : rack_(rack), on_started_(std::move(on_started)) {}

  void on_started() override {
    if (on_started_) on_started_();
  }

  bool on_restart(bool was_reset) override {
    rack_.log_.note("restart");
    filter_ = {};
    if (was_reset) return true;
    rack_.is_beyond_reach_ = rack_.spec_.power_off.empty();
    if (!rack_.is_beyond_reach_) rack_.cycle_power();
    return !rack_.is_beyond_reach_;
  }

  void on_bytes(std::string_view bytes) override {
    rack_.is_beyond_reach_ = false;
    rack_.log_.add_output(filter_.text_of(bytes));
  }

 private:
  RackBoard& rack_;
  std::function<void()> on_started_;
  FrameFilter filter_;
};

RackBoard::RackBoard(const FarmBoard& spec, const std::string& log_path, bool stays_on)
    : spec_(spec), log_(log_path), stays_on_(stays_on) {}

RackBoard::~RackBoard() {
  try {
    if (power_on_ && !stays_on_) switch_off();
  } catch (const RigError& error) {
    log_.note(error.what());
  }
}

void RackBoard::switch_on() {
  if (spec_.power_on.empty()) return;
  log_.note("power on");
  // Nothing here would reap what the command leaves running, and a power_off may wait until that has gone.
  const bool did_adopt = adopt_orphans(false);
  power_on_.emplace(spec_.power_on, HelperOptions{.variables = variables_of(spec_),
                                                  .group = stays_on_ ? ChildProcess::Group::shared
                                                                     : ChildProcess::Group::own});
  adopt_orphans(did_adopt);
  if (!power_on_->has_succeeded())
    throw RigError(power_on_->complaint("its power_on command"), "try it by hand");
}

void RackBoard::switch_off() {
  if (spec_.power_off.empty()) return;
  log_.note("power off");
  const HelperProgram program(spec_.power_off,
                              {.variables = variables_of(spec_), .outlasts_interruption = true});
  power_on_.reset();
  if (!program.has_succeeded()) throw RigError(program.complaint("its power_off command"), "try it by hand");
}

void RackBoard::cycle_power() {
  const bool was_on = power_on_.has_value();
  try {
    switch_off();
  } catch (const RigError& error) {
    // Some switches complain when the power is off already.
    if (was_on) throw;
    log_.note(error.what());
  }
  if (!spec_.power_off.empty()) wait_readable({}, Clock::now() + spec_.power_delay);
  switch_on();
}

void RackBoard::require_presence() const {
  const Board board = describe_board(spec_);
  // A probe that shares the board's power takes a moment to come back.
  const Instant limit = Clock::now() + (power_on_ ? 5s : 0s);
  while (board.launcher == Board::Launcher::openocd) {
    try {
      const OpenOcd reached(board, false);
      return;
    } catch (const RigError&) {
      if (Clock::now() >= limit || was_interrupted()) throw;
      wait_readable({}, Clock::now() + 500ms);
    }
  }
  if (board.launcher != Board::Launcher::serial || board.serial.port.empty()) return;
  const std::unique_ptr<Channel> port = make_port_channel(board.serial);
  // A blank board may have no port until it is flashed.
  const bool may_lack_port = !board.flash_command.empty();
  while (may_lack_port && !port->exists() && Clock::now() < limit && !was_interrupted())
    wait_readable({}, Clock::now() + 20ms);
  if (!may_lack_port) power_on_ ? port->reopen() : port->open();
}

Board RackBoard::launching(const Image& image, const std::function<void()>& on_started) {
  const std::string choice = choice_of_board(spec_);
  // An image may name a board that only its port can reach.
  Board board;
  try {
    board = find_board(image, choice);
  } catch (const InputError&) {
    if (spec_.port.empty()) throw;
    board = find_board(image, choice, spec_.port);
  }
  fit_to_rack(board, spec_);
  refuse_stand_in(board, spec_);
  check_link(image, board);
  is_hardware_ = !is_emulated(board);
  board.monitor = std::make_shared<Monitor>(*this, on_started);
  return board;
}

Words variables_of(const FarmBoard& spec) {
  return {"MANX_FARM_BOARD=" + spec.name, "MANX_FARM_PORT=" + spec.port, "MANX_FARM_PROBE=" + spec.probe};
}

}  // namespace manx::farm
