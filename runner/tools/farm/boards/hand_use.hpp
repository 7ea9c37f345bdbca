// hand_use.hpp: gets a person the lease of a board, on the machine that it is plugged into.
#pragma once
#include "events/events.hpp"
#include "tools/farm/boards/lease.hpp"
#include "tools/farm/boards/rack_board.hpp"
#include "tools/farm/boards/site.hpp"

namespace manx::farm {

struct HandOptions {
  std::string file;
  std::string board;
  std::string image;
  std::string log;
  std::string reason;
  Words rest;
  bool slurm = false;
  bool waits = false;
  bool is_at_board = false;  // Slurm has brought it there

  // Throws InputError.
  [[nodiscard]] Farm enter() const;
};

// A board's power, port or probe does not work.
struct Unreachable : RigError {
  explicit Unreachable(std::string_view cause) : RigError(cause, "check the board") {}
};

struct HandUse {
  const Farm& farm;
  size_t board;
  std::optional<Lease> lease;  // none within that of a `manx board lease` around this process
  std::string users_folder;
  bool must_work = false;  // since it was picked from a platform

  [[nodiscard]] const FarmBoard& spec() const { return farm.boards[board]; }
  [[nodiscard]] bool has_lease() const;
  // Cycles its power, unless the lease is another's. Throws RigError, or Unreachable if it must work.
  void wake(RackBoard& rack) const;
  // For a command that is to share the lease.
  [[nodiscard]] Words variables() const;
};

using HandAction = ExitCode (*)(const HandOptions&, const HandUse&);

// `verb` is the subcommand. If it `takes_any`, a platform stands for any free board. Throws InputError or
// RigError.
ExitCode use_by_hand(const std::string& verb, const HandOptions& options, bool takes_any, HandAction action);

// For `manx board check`, once the board has been reached. Throws RigError if it is still faulty.
ExitCode report_health(const Farm& farm, size_t board);

// The one board that a name or a platform stands for. Throws InputError.
size_t only_board(const Farm& farm, const std::string& name);

// The words that run `manx board VERB` for this board on a node of Slurm.
Words words_at_board(const std::string& verb, const Farm& farm, size_t board);

// Returns its exit status, as a shell would.
ExitCode run_at_terminal(const Words& command, const Words& variables);

}  // namespace manx::farm
