#include "tools/farm/night/package.hpp"

#include <fmt/format.h>

#include <filesystem>

#include "support/text.hpp"
#include "system/helper_program.hpp"
#include "system/output_file.hpp"
#include "tools/farm/boards/timed_log.hpp"
#include "tools/farm/folder.hpp"

namespace manx::farm {
namespace {

// What the program prints becomes the file.
void write_printed(const std::string& run_folder, const std::string& name, Words command) {
  const std::string program = command[0];
  command.insert(command.begin(), {"env", "-C", run_folder, "LC_ALL=C"});
  WholeFile file(run_folder + name);
  // Standard error comes along, but each program has failed if it writes there.
  const HelperProgram helper(command,
                             {.limit = 1h, .on_output = [&](std::string_view bytes) { file.write(bytes); }});
  if (!helper.has_succeeded())
    throw RigError(fmt::format("cannot write {}{}: {} {}", run_folder, name, program, helper.trouble()),
                   "check that the disk has room");
  file.commit();
}

// Such as "./upload --nightly", which would never see the shell's $1. One more word would change what
// "rsync -a results/ archive:" means.
bool only_calls_a_script(std::string_view text) {
  const std::vector<std::string_view> words = split(trim(text), " \t");
  return !words.empty() && trim(text).find_first_of("$;&|<>()`#\n") == std::string_view::npos &&
         (words.size() == 1 || contains(words[0], "/") || words[1].ends_with(".sh") ||
          words[1].ends_with(".py"));
}

}  // namespace

std::string make_package(const std::string& run_folder, int64_t run) {
  const std::string name = folder::package(run);
  write_printed(run_folder, "SHA256SUMS",
                {"find", "images", "logs", "consoles", "junit.xml", "results.jsonl", "-type", "f", "-exec",
                 "sha256sum", "{}", "+"});
  // At its usual level, gzip would take longer than the rest of the farm's own work.
  write_printed(run_folder, name,
                {"tar", "--create", "--use-compress-program=gzip --fast", "--file=-", "--warning=none",
                 fmt::format("--transform=s,^,run-{}/,", run), "images", "logs", "consoles", "junit.xml",
                 "results.jsonl", "SHA256SUMS"});
  write_printed(run_folder, name + ".sha256", {"sha256sum", name});
  return run_folder + name;
}

void publish_package(const Farm& farm, const std::string& package, const std::string& run_folder, int64_t run,
                     int exit_code) {
  Words command = farm.publish;
  // It is also the last argument, which a shell's text sees as $1.
  if (command.size() == 3 && command[0].ends_with("sh") && command[1] == "-c") {
    if (only_calls_a_script(command[2])) command[2] = std::string(trim(command[2])) + R"( "$1")";
    command.emplace_back("publish");
  }
  command.push_back(package);
  TimedLog log(run_folder + folder::publish_log);
  const HelperProgram program(
      command, {.limit = farm.build_timeout,
                .variables = {"MANX_FARM_PACKAGE=" + package, fmt::format("MANX_FARM_RUN={}", run),
                              fmt::format("MANX_FARM_EXIT_CODE={}", exit_code)},
                .on_output = [&](std::string_view bytes) { log.add_output(bytes); }});
  if (!program.has_succeeded())
    throw RigError(program.complaint("the publish command"), "publish " + package + " by hand");
}

void prune_runs(history::Database& database, const std::string& out, unsigned keep) {
  // A refused run has no builds, and must not push out one that has results.
  history::Query row = database.query(
      "SELECT id FROM runs WHERE by_farm AND id < (SELECT DISTINCT run FROM builds ORDER BY run DESC "
      "LIMIT 1 OFFSET ?) AND id IS NOT (SELECT max(id) FROM runs WHERE by_farm AND exit_code = 0)",
      keep - 1);
  while (row.next()) std::filesystem::remove_all(out + folder::run(row.integer(0)));
}

}  // namespace manx::farm
