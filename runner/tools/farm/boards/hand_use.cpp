#include "tools/farm/boards/hand_use.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <filesystem>

#include "support/ci_log.hpp"
#include "support/text.hpp"
#include "system/descriptor.hpp"
#include "system/interruption.hpp"
#include "system/notices.hpp"
#include "tools/farm/boards/rack_board.hpp"

namespace manx::farm {
namespace {

// A line for each lease that a `manx board lease` around this process holds.
constexpr const char* leases_variable = "MANX_FARM_LEASES";

bool is_lent(const Farm& farm, size_t board) {
  const std::optional<std::string> holder = Lease::holder(lease_path(farm, farm.boards[board]));
  return holder && std::ranges::count(split(environment_value(leases_variable), "\n"), *holder) != 0;
}

std::string full_path_of_farm(const Farm& farm) {
  return std::filesystem::absolute(std::filesystem::path(farm.file).filename());
}

RigError none_is_free(const Farm& farm, const Indexes& boards, std::map<size_t, std::string> obstacles) {
  Words lines;
  for (const size_t board : boards)
    lines.push_back(fmt::format("{} is {}", farm.boards[board].name,
                                obstacles.try_emplace(board, "in use").first->second));
  return {fmt::format("{}", fmt::join(lines, "\n  ")), "try later, or add --wait"};
}

ExitCode go_to_board(const std::string& verb, const HandOptions& options, const Farm& farm, const Site& site,
                     size_t board, const std::string& users_folder) {
  Words words{"board", verb, farm.boards[board].name, "--here", "--farm", full_path_of_farm(farm)};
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

ExitCode use_by_hand(const std::string& verb, const HandOptions& options, bool takes_any, HandAction action) {
  const std::string users_folder = std::filesystem::current_path();
  const Farm farm = options.enter();
  const Indexes boards = boards_called(farm, options.board, {farm.file});
  handle_signals();
  adopt_orphans(false);
  const auto act = [&](size_t board, std::optional<Lease> lease) {
    at_line(farm, farm.boards[board].line, [&] { describe_board(farm.boards[board]); });
    return action(options, {farm, board, std::move(lease), users_folder});
  };
  // A second lease by platform is for a second board.
  for (const size_t board : boards) {
    if ((verb != "lease" || boards.size() == 1) && is_lent(farm, board)) return act(board, std::nullopt);
  }
  if (boards.size() > 1 && !takes_any) {
    throw InputError({}, fmt::format("{} boards have the platform '{}'", boards.size(), options.board),
                     "name one of them; 'manx board list' shows them");
  }
  const Site site(farm);
  for (bool is_first = true; !was_interrupted(); is_first = false) {
    const std::map<size_t, std::string> obstacles = site.obstacles();
    for (const size_t board : boards) {
      if (obstacles.contains(board)) continue;
      if (farm.uses_slurm) return go_to_board(verb, options, farm, site, board, users_folder);
      if (auto lease = Lease::take(lease_path(farm, farm.boards[board]), "manx board " + verb))
        return act(board, std::move(lease));
    }
    if (!options.waits) throw none_is_free(farm, boards, obstacles);
    if (is_first) notify(fmt::format("waiting for {}\n", options.board));
    wait_readable({}, Clock::now() + (farm.uses_slurm ? 1000ms : 10ms));
  }
  return exit_interrupted;
}

ExitCode run_at_terminal(const Words& command, const Words& variables) {
  try {
    ChildProcess child(command, {}, variables, ChildProcess::Group::shared);
    while (!child.has_ended() && !was_interrupted()) wait_readable({}, Clock::now() + 20ms);
    if (was_interrupted()) child.ask_to_end();
    const int status = child.stop();
    return was_interrupted() ? exit_interrupted : static_cast<ExitCode>(status >= 0 ? status : 128 - status);
  } catch (const std::system_error& error) {
    throw RigError(fmt::format("cannot start {}: {}", command[0], error.what()), "install it");
  }
}

}  // namespace manx::farm
