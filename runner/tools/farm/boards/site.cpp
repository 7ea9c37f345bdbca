#include "tools/farm/boards/site.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <filesystem>
#include <set>

#include "support/text.hpp"
#include "system/helper_program.hpp"
#include "tools/farm/boards/health.hpp"
#include "tools/farm/boards/lease.hpp"

namespace manx::farm {
namespace {

// The lines of the answer, each parted at `separator`.
std::vector<Words> ask_slurm(const Words& question, std::string_view separator) {
  std::string answer;
  const HelperProgram program(question, {.on_output = [&](std::string_view bytes) { answer += bytes; }});
  if (!program.has_succeeded()) {
    throw RigError(program.complaint("Slurm's " + question[0]),
                   "install slurm-client, and check that 'sinfo' lists the nodes; or run without Slurm");
  }
  std::vector<Words> lines;
  for (const std::string_view line : split(answer, "\n")) {
    const std::vector<std::string_view> fields = split(line, separator);
    lines.emplace_back(fields.begin(), fields.end());
  }
  return lines;
}

std::map<std::string, std::string> states_of_nodes() {
  std::map<std::string, std::string> states;
  for (const Words& node : ask_slurm({"sinfo", "--all", "--noheader", "--Node", "--format=%N|%T"}, "|")) {
    if (node.size() == 2) states[node[0]] = node[1];
  }
  return states;
}

bool is_out_of_service(std::string_view state) {
  return state.ends_with('*') || state.starts_with("down") || state.starts_with("drain") ||
         state.starts_with("fail");
}

void require_resources(const Farm& farm) {
  std::set<std::string> single;
  for (const Words& licence : ask_slurm({"scontrol", "--oneliner", "show", "licenses"}, " =")) {
    if (licence.size() >= 4 && licence[2] == "Total" && licence[3] == "1") single.insert(licence[1]);
  }
  const std::map<std::string, std::string> nodes = states_of_nodes();
  Words missing;
  for (const FarmBoard& board : farm.boards) {
    if (!single.contains(plain_name(board.name))) missing.push_back(plain_name(board.name) + ":1");
    if (!board.node.empty() && !nodes.contains(board.node))
      throw InputError({farm.file, board.line}, fmt::format("Slurm has no node '{}'", board.node),
                       "see 'sinfo --Node'");
    if (board.node.empty() && nodes.size() > 1 && (!board.port.empty() || !board.probe.empty())) {
      throw InputError({farm.file, board.line},
                       fmt::format("Slurm is not told where '{}' is plugged in", board.name),
                       R"(add a line like node = "rack1")");
    }
  }
  if (missing.empty()) return;
  throw InputError({farm.file}, "Slurm needs one licence for each board",
                   fmt::format("add {} to Licenses= in slurm.conf, and run 'scontrol reconfigure'",
                               fmt::join(missing, ",")));
}

}  // namespace

Site::Site(const Farm& farm) : farm_(farm), program_(std::filesystem::read_symlink("/proc/self/exe")) {
  job_name_ = fmt::format("manx-{}-{}", host_name(), own_process());
  if (farm.uses_slurm) require_resources(farm);
}

Words Site::command(const Words& arguments, const Indexes& boards, const Words& slurm_arguments) const {
  Words words;
  const auto add = [&](const Words& more) { words.insert(words.end(), more.begin(), more.end()); };
  if (farm_.uses_slurm) {
    add({"srun", "--quiet", "--nodes=1", "--ntasks=1", "--job-name=" + job_name_});
    Words licences;
    std::string node;
    for (const size_t board : boards) {
      licences.push_back(plain_name(farm_.boards[board].name));
      node = std::max(node, farm_.boards[board].node);
    }
    if (!licences.empty()) add({fmt::format("--licenses={}", fmt::join(licences, ","))});
    if (!node.empty()) add({"--nodelist=" + node});
    add(farm_.slurm_arguments);
    add(slurm_arguments);
  }
  add({program_});
  add(arguments);
  return words;
}

std::map<size_t, Obstacle> Site::obstacles(bool counts_offline) const {
  std::map<std::string, Obstacle, std::less<>> jobs;  // by licence
  std::map<std::string, std::string> nodes;
  if (farm_.uses_slurm) {
    nodes = states_of_nodes();
    for (const Words& job :
         ask_slurm({"squeue", "--all", "--noheader", "--states=RUNNING", "--format=%W|%u|%i|%N|%j"}, "|")) {
      if (job.size() < 5 || job[4] == job_name_) continue;
      for (const std::string_view licence : split(job[0], ","))
        jobs[std::string(licence.substr(0, licence.find_first_of(":*")))] = {
            .text = printable(fmt::format("leased by {}, in Slurm job {}", job[1], job[2])), .node = job[3]};
    }
  }
  std::map<size_t, Obstacle> found;
  for (size_t index = 0; index < farm_.boards.size(); ++index) {
    const FarmBoard& board = farm_.boards[index];
    if (const auto job = jobs.find(plain_name(board.name)); job != jobs.end()) found[index] = job->second;
    if (const auto holder = farm_.uses_slurm ? std::nullopt : Lease::holder(lease_path(farm_, board)))
      found[index] = {"leased by " + *holder};
    if (const std::string& state = nodes[board.node]; is_out_of_service(state))
      found[index].text = fmt::format("out of reach, since Slurm's node {} is {}", board.node, state);
    if (const auto note = counts_offline ? offline_note(farm_, index) : std::nullopt) {
      Obstacle& obstacle = found[index];
      obstacle.text = obstacle.text.empty() ? *note : fmt::format("{}; {}", *note, obstacle.text);
      obstacle.is_offline = true;
    }
  }
  return found;
}

std::string start_within(Duration wait) {
  return fmt::format("--immediate={}", std::chrono::ceil<std::chrono::seconds>(wait).count());
}

}  // namespace manx::farm
