#include "tools/farm/boards/hand_use.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <filesystem>

#include "cli/command.hpp"
#include "report/result_text.hpp"
#include "support/ci_log.hpp"
#include "support/text.hpp"
#include "system/descriptor.hpp"
#include "system/interruption.hpp"
#include "system/notices.hpp"
#include "tools/farm/boards/health.hpp"

namespace manx::farm {
namespace {

// A line for each lease that a `manx board lease` around this process holds.
constexpr const char* leases_variable = "MANX_FARM_LEASES";

constexpr std::string_view unreachable_mark = "unreachable: ";

bool is_lent(const Farm& farm, size_t board) {
  const std::optional<std::string> holder = Lease::holder(lease_path(farm, farm.boards[board]));
  return holder && std::ranges::count(split(environment_value(leases_variable), "\n"), *holder) != 0;
}

std::string full_path_of_farm(const Farm& farm) {
  return std::filesystem::absolute(std::filesystem::path(farm.file).filename());
}

RigError none_is_free(const Farm& farm, const Indexes& boards, const std::map<size_t, std::string>& excuses,
                      bool may_come_free) {
  Words lines;
  for (const size_t board : boards)
    lines.push_back(fmt::format("{} is {}", farm.boards[board].name, excuses.at(board)));
  return {fmt::format("{}", fmt::join(lines, "\n  ")),
          may_come_free ? "try later, or add --wait" : "once it is repaired, run 'manx board online'"};
}

// The node only looks, and this machine keeps the record. Throws Unreachable.
void check_on_node(const Farm& farm, const Site& site, size_t board) {
  const HelperProgram check(site.command(words_at_board("check", farm, board), {board}, {start_within(30s)}));
  if (check.status() == exit_failed && check.said().starts_with(unreachable_mark))
    throw Unreachable(first_line(check.said()).substr(unreachable_mark.size()));
  if (!check.has_succeeded()) throw RigError(check.complaint("the check of the board"), "try again");
}

void note_reachable(const Farm& farm, size_t board) {
  if (const auto fault = fault_of(farm, board); fault && !fault->needs_tests) clear_fault(farm, board);
}

// Until the action ends, or the lease is revoked.
ExitCode act_under_lease(HandAction action, const HandOptions& options, const HandUse& use) {
  if (!use.lease) return action(options, use);
  const Lease& lease = *use.lease;
  try {
    const LeaseWatch watch({&lease, 1});
    const ExitCode code = action(options, use);
    if (!was_interrupted() || !lease.revocation()) return code;
  } catch (const RigError&) {
    if (!lease.revocation()) throw;
  }
  // What the user's command started must not go on using the board.
  kill_descendants();
  // An error that was thrown would give the code of an interruption.
  notify(diagnostic(
             {}, "error",
             fmt::format("the lease of {} was {}", use.spec().name, lease.revocation().value_or("revoked")),
             "lease it again when it is free") +
         '\n');
  return exit_rig;
}

ExitCode go_to_board(const std::string& verb, const HandOptions& options, const Farm& farm, const Site& site,
                     size_t board, const std::string& users_folder) {
  Words words = words_at_board(verb, farm, board);
  if (!options.image.empty()) words.insert(words.end(), {"--image", options.image});
  if (!options.log.empty()) words.insert(words.end(), {"--log", options.log});
  if (options.waits) words.emplace_back("--wait");
  if (verb == "lease" && !options.rest.empty()) words.emplace_back("--");
  words.insert(words.end(), options.rest.begin(), options.rest.end());
  Words for_slurm{"--chdir=" + users_folder, "--quit-on-interrupt"};
  if (!options.waits) for_slurm.push_back(start_within(30s));
  if (is_terminal(stdin_fd)) for_slurm.emplace_back("--pty");
  if (verb == "console") for_slurm.emplace_back("--unbuffered");
  return run_at_terminal(site.command(words, {board}, for_slurm), {});
}

}  // namespace

Farm HandOptions::enter() const {
  Farm farm = enter_farm(file);
  if (farm.boards.empty()) throw InputError({farm.file}, "the farm has no board", "add a [[board]]");
  farm.uses_slurm = (farm.uses_slurm || slurm) && !is_at_board;
  return farm;
}

bool HandUse::has_lease() const { return lease || is_lent(farm, board); }

Words HandUse::variables() const {
  Words variables = variables_of(spec());
  variables.push_back("MANX_FARM=" + full_path_of_farm(farm));
  if (lease)
    variables.push_back(
        fmt::format("{}={}\n{}", leases_variable, lease->text(), environment_value(leases_variable)));
  return variables;
}

void HandUse::wake(RackBoard& rack) const try {
  if (lease) rack.cycle_power();
  if (!must_work) return;
  rack.require_presence();
  note_reachable(farm, board);
} catch (const RigError& error) {
  if (must_work && !was_interrupted()) throw Unreachable(error.summary());
  throw;
}

size_t only_board(const Farm& farm, const std::string& name) {
  const Indexes boards = boards_called(farm, name, {farm.file});
  if (boards.size() == 1) return boards[0];
  throw InputError({}, fmt::format("{} boards have the platform '{}'", boards.size(), name),
                   "name one of them; 'manx board list' shows them");
}

Words words_at_board(const std::string& verb, const Farm& farm, size_t board) {
  return {"board", verb, farm.boards[board].name, "--here", "--farm", full_path_of_farm(farm)};
}

ExitCode use_by_hand(const std::string& verb, const HandOptions& options, bool takes_any, HandAction action) {
  const std::string users_folder = std::filesystem::current_path();
  const Farm farm = options.enter();
  Indexes boards = boards_called(farm, options.board, {farm.file});
  const bool is_any = takes_any && farm.boards[boards[0]].name != options.board;
  const bool must_work = is_any || verb == "check";
  handle_signals();
  adopt_orphans(false);
  const auto act = [&](size_t board, std::optional<Lease> lease) {
    at_line(farm, farm.boards[board].line, [&] { describe_board(farm.boards[board]); });
    const bool is_checked = lease ? must_work : verb == "check";
    return act_under_lease(action, options, {farm, board, std::move(lease), users_folder, is_checked});
  };
  // A second lease by platform is for a second board.
  for (const size_t board : boards) {
    if ((verb != "lease" || boards.size() == 1) && is_lent(farm, board)) return act(board, std::nullopt);
  }
  if (!takes_any) only_board(farm, options.board);
  const Site site(farm);
  std::map<size_t, std::string> faults;  // those that rule a board out
  for (const size_t board : boards) {
    const std::optional<Fault> fault = options.is_at_board ? std::nullopt : fault_of(farm, board);
    if (fault && is_any && fault->needs_tests) faults[board] = fault->text();
    if (fault && takes_any && !is_any) warn({}, fmt::format("{} is {}", options.board, fault->text()));
  }
  std::ranges::stable_partition(boards, [&](size_t board) { return !fault_of(farm, board); });
  const auto try_board = [&](size_t board) -> std::optional<ExitCode> {
    const FarmBoard& spec = farm.boards[board];
    if (!farm.uses_slurm) {
      std::optional<Lease> lease = Lease::take(lease_path(farm, spec), "manx board " + verb);
      return lease ? std::optional(act(board, std::move(lease))) : std::nullopt;
    }
    if (must_work && !(spec.port.empty() && spec.probe.empty() && spec.power_on.empty()))
      check_on_node(farm, site, board);
    if (must_work) note_reachable(farm, board);
    if (verb == "check") return report_health(farm, board);
    return go_to_board(verb, options, farm, site, board, users_folder);
  };
  for (bool is_first = true; !was_interrupted(); is_first = false) {
    // Whoever repairs a board needs its power and its console.
    const std::map<size_t, Obstacle> obstacles = site.obstacles(is_any || verb == "lease");
    std::map<size_t, std::string> excuses = faults;
    bool may_come_free = false;
    for (const size_t board : boards) {
      if (faults.contains(board)) continue;
      const auto obstacle = obstacles.find(board);
      try {
        if (const auto code = obstacle == obstacles.end() ? try_board(board) : std::nullopt) return *code;
        excuses[board] = obstacle != obstacles.end() ? obstacle->second.text : "in use";
        may_come_free |= obstacle == obstacles.end() || !obstacle->second.is_offline;
      } catch (const Unreachable& error) {
        if (options.is_at_board) {
          print_output(fmt::format("{}{}\n", unreachable_mark, error.summary()));
          return exit_failed;
        }
        excuses[board] = faults[board] = record_fault(farm, board, error.summary(), false).text();
      }
    }
    if (!options.waits || !may_come_free) throw none_is_free(farm, boards, excuses, may_come_free);
    if (is_first) notify(fmt::format("waiting for {}\n", options.board));
    wait_readable({}, Clock::now() + (farm.uses_slurm ? 1000ms : 10ms));
  }
  return exit_interrupted;
}

ExitCode report_health(const Farm& farm, size_t board) {
  const std::string& name = farm.boards[board].name;
  if (const std::optional<Fault> fault = fault_of(farm, board)) {
    throw RigError(fmt::format("{} can be reached, but it is {}", name, fault->text()),
                   "let the farm run tests on it, or once it is repaired, run 'manx board online'");
  }
  return print_output(fmt::format("{} can be reached\n", name));
}

ExitCode run_at_terminal(const Words& command, const Words& variables) {
  try {
    ChildProcess child(command, {}, variables, ChildProcess::Group::shared);
    while (!child.has_ended() && !was_interrupted()) wait_readable({}, Clock::now() + 20ms);
    if (was_interrupted()) {
      // Its children can then still be found, should the lease have been revoked.
      adopt_orphans(true);
      child.ask_to_end();
    }
    const int status = child.stop();
    return was_interrupted() ? exit_interrupted : static_cast<ExitCode>(status >= 0 ? status : 128 - status);
  } catch (const std::system_error& error) {
    throw RigError(fmt::format("cannot start {}: {}", command[0], error.what()), "install it");
  }
}

}  // namespace manx::farm
