#include "tools/farm/jobs/job.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <filesystem>
#include <thread>

#include "report/json_lines.hpp"
#include "report/rerun.hpp"
#include "report/result_text.hpp"
#include "run/provenance.hpp"
#include "support/text.hpp"
#include "system/descriptor.hpp"
#include "system/interruption.hpp"
#include "tools/farm/boards/lease.hpp"
#include "tools/farm/boards/site.hpp"
#include "tools/farm/commands.hpp"
#include "tools/farm/folder.hpp"
#include "tools/farm/jobs/run_settings.hpp"

namespace manx::farm {
namespace {

// The input ends when the night says stop, and also when the night is killed. Either way the job ends in
// order.
Order await_order() {
  std::string line;
  while (!line.ends_with('\n') && read_available(stdin_fd, line)) {
  }
  Order order = read_order(line);
  handle_signals();
  outlive_parent();
  std::thread([] {
    for (std::string ignored; read_available(stdin_fd, ignored);) ignored.clear();
    interrupt_self();
  }).detach();
  return order;
}

void do_build(const Farm& farm, const FarmBuild& build, const std::string& run_folder) {
  TimedLog log(run_folder + folder::build_log(build.name, build.platform));
  send_note({NoteKind::started});
  Words quoted;
  std::ranges::transform(build.command, std::back_inserter(quoted), quote_for_shell);
  log.note(fmt::format("on {}: {}", host_name(), fmt::join(quoted, " ")));
  // Tests that a build starved of the processor would time out.
  lower_priority();
  const HelperProgram program(
      build.command, {.limit = farm.build_timeout,
                      .variables = {"MANX_FARM_BUILD=" + build.name, "MANX_FARM_PLATFORM=" + build.platform},
                      .on_output = [&](std::string_view bytes) { log.add_output(bytes); }});
  const std::string complaint = program.complaint("the build");
  log.note(program.has_succeeded() ? "the build ended well" : first_line(complaint));
  // Ninja gives each compiler a group of its own. A build that ended by itself may have started a compiler's
  // cache, which other builds use.
  if (program.was_stopped()) kill_descendants();
  if (!program.has_succeeded() && !was_interrupted()) send_note({NoteKind::broken, 0, complaint});
}

void run_share(ReadyPart& part, EventStream& events) {
  const auto log_result = [&](const Result& result) {
    if (result.verdict != Verdict::not_run)
      part.rack.log().note(fmt::format("{}: {}{}{}", result.test, name_of(result.verdict),
                                       result.reason.empty() ? "" : ": ", result.reason));
  };
  const auto tell_trouble = [&](const Problem& problem) {
    part.rack.log().note(problem.message);
    send_note({NoteKind::silent, 0, problem.cause});
  };
  events.add(std::make_unique<PartListener>(log_result, tell_trouble));
  Board board = part.rack.launching(part.image);
  board.name = part.platform;
  if (!part.image.dispatcher()) return run_image({0, part.image, board, part.plan}, part.settings, events);
  Image listed(part.image.path());
  listed.add_listed_tests(listed.dispatcher()->framework->list(listed, board).tests);
  for (const Test& test : listed.tests()) part.plan.push_back(job_for(test));
  run_image({0, listed, board, part.plan}, part.settings, events);
}

// Returns false, after a note, if the board cannot be used.
bool wake_board(ReadyPart& part, size_t index) {
  const auto give_up = [&](NoteKind kind, const Error& error) {
    part.rack.log().note(error.what());
    send_note({kind, index, cause_of(error)});
    return false;
  };
  try {
    part.rack.log().note("leased for " + part.image.path().substr(part.image.path().rfind("images/")));
    part.rack.launching(part.image);
    part.rack.cycle_power();
    part.rack.require_presence();
    return true;
  } catch (const InputError& error) {
    return give_up(NoteKind::unfit, error);
  } catch (const RigError& error) {
    return give_up(NoteKind::dead, error);
  }
}

void use_boards(const Farm& farm, const Order& order) {
  const FarmPair* pair = order.parts.size() == 2 ? &farm.pairs.at(order.subject) : nullptr;
  std::deque<ReadyPart> parts;
  RunStart start{.time = std::chrono::system_clock::now()};
  ProvenanceFinder finder(true);
  for (const Part& part : order.parts) {
    const FarmBoard& spec = farm.boards[part.board];
    const size_t index = parts.size();
    const FarmBuild& build = farm.builds.at(pair != nullptr ? pair->roles[index].build : order.subject);
    ReadyPart& ready = parts.emplace_back(spec, part, order.run_folder + folder::console(spec.name));
    ready.platform = build.platform;
    ready.settings =
        run_settings(pair != nullptr ? pair->settings : build.settings, ready.rack, order.is_second_try);
    ready.settings.host_checks.limits = limits_for(farm, ready.image, build.platform);
    ready.settings.host_checks.earlier[ready.image.path()] = part.earlier;
    ready.settings.host_checks.on_no_baseline = [pair](std::string_view test) {
      send_note({NoteKind::no_baseline, 0, pair != nullptr ? pair->name : std::string(test)});
    };
    if (!wake_board(ready, index)) return;
    start.images.push_back({.path = std::to_string(index),
                            .board = "board",
                            .provenance = finder.find(ready.image, ready.rack.launching(ready.image))});
  }
  EventStream events;
  events.add(make_json_lines_report("/dev/stdout"));
  events.start(start);
  pair != nullptr ? run_pair(*pair, parts, events) : run_share(parts[0], events);
  events.waiting("");
  for (size_t index = 0; index < parts.size(); ++index) {
    try {
      parts[index].rack.switch_off();
    } catch (const RigError& error) {
      parts[index].rack.log().note(error.what());
      send_note({NoteKind::remark, index, cause_of(error)});
    }
  }
}

void do_tests(const Farm& farm, const Order& order) {
  std::vector<Lease> leases;
  for (const Part& part : order.parts) {
    const std::string path = lease_path(farm, farm.boards.at(part.board));
    std::optional<Lease> lease = Lease::take(path, "manx farm run");
    if (!lease)
      return send_note(
          {NoteKind::busy, leases.size(), "leased by " + Lease::holder(path).value_or("someone")});
    leases.push_back(std::move(*lease));
  }
  send_note({NoteKind::started});
  const LeaseWatch watch(leases);
  use_boards(farm, order);
  for (size_t index = 0; index < leases.size(); ++index) {
    const std::optional<std::string> revocation = leases[index].revocation();
    if (!revocation) continue;
    send_note({NoteKind::remark, index, "its lease was " + *revocation});
    send_note({NoteKind::busy, index, *revocation});
  }
}

}  // namespace

ExitCode do_job() {
  const Order order = await_order();
  std::error_code error;
  std::filesystem::current_path(order.farm_folder, error);
  if (error) {
    throw RigError(fmt::format("cannot enter {}: {}", order.farm_folder, error.message()),
                   "mount the farm's folder at the same path on every node");
  }
  Farm farm = parse_farm(order.farm_text, "farm.toml");
  farm.limits_text = order.limits_text;
  order.parts.empty() ? do_build(farm, farm.builds.at(order.subject), order.run_folder)
                      : do_tests(farm, order);
  if (was_interrupted()) return exit_interrupted;
  send_note({NoteKind::done});
  return exit_passed;
}

}  // namespace manx::farm
