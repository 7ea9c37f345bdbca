// rack_board.hpp: a board of the farm while it is in use: its power, its console's log, and its launcher.
#pragma once
#include "board/board.hpp"
#include "system/helper_program.hpp"
#include "system/processes.hpp"
#include "tools/farm/boards/timed_log.hpp"
#include "tools/farm/farm_file.hpp"

namespace manx::farm {

// What is known of a board with no image. Throws InputError for a board file that is wrong.
Board describe_board(const FarmBoard& spec);

// A QEMU or a process, which is started afresh for each use.
bool is_emulated(const Board& board);

// The caller holds its lease. Any call may throw RigError.
class RackBoard {
 public:
  // Unless it `stays_on`, a board that was switched on is switched off again at the end, and whatever
  // power_on left running is ended.
  RackBoard(const FarmBoard& spec, const std::string& log_path, bool stays_on = false);
  RackBoard(const RackBoard&) = delete;
  ~RackBoard();

  [[nodiscard]] const FarmBoard& spec() const { return spec_; }
  TimedLog& log() { return log_; }

  void switch_on();
  void switch_off();
  // Does nothing if it has no power commands.
  void cycle_power();
  // Fails if its port or probe cannot be reached, which no image can be blamed for.
  void require_presence() const;

  // Its launcher logs the console, and cycles the power where nothing else can restart the board. It calls
  // `on_started` once the image is on the board and running. Throws InputError if the image does not suit it.
  Board launching(const Image& image, const std::function<void()>& on_started = nullptr);

  // Whether it has said nothing since it needed a restart that nothing could give.
  [[nodiscard]] bool is_beyond_reach() const { return is_beyond_reach_; }
  [[nodiscard]] bool is_hardware() const { return is_hardware_; }  // as it was last launched

 private:
  class Monitor;

  const FarmBoard& spec_;
  TimedLog log_;
  bool stays_on_;
  bool is_beyond_reach_ = false;
  bool is_hardware_ = false;
  std::optional<HelperProgram> power_on_;
};

// For the commands that are run for a board.
Words variables_of(const FarmBoard& spec);

}  // namespace manx::farm
