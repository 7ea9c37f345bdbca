// learn_command.cpp: `manx model learn` writes the enumeration that firmware is seen to follow.
#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <memory>

#include "cli/launch_options.hpp"
#include "cli/outputs.hpp"
#include "support/duration.hpp"
#include "support/text.hpp"
#include "system/interruption.hpp"
#include "system/notices.hpp"
#include "system/output_file.hpp"
#include "system/text_file.hpp"
#include "tools/model/commands/commands.hpp"
#include "tools/model/learn/firmware.hpp"
#include "tools/model/learn/transcript.hpp"

namespace manx::model {
namespace {

struct LearnOptions {
  std::string image;
  std::string out = standard_output;
  std::string suite;
  std::string stimuli;
  Effort effort;
  LaunchOptions launch;
  RunSettings settings;
};

ExitCode learn_image(const LearnOptions& options) {
  // A specification that was learned and then edited cannot be told from one that was not.
  if (std::error_code missing; options.out != standard_output &&
                               std::filesystem::is_regular_file(options.out, missing) &&
                               !std::filesystem::is_empty(options.out, missing))
    throw InputError({options.out}, "the file is already there", "remove it, or choose another name");
  const Outputs outputs({options.out}, {});
  const Image image(options.image);
  const Board board = options.launch.board_for(image);
  Specification spec;
  if (!options.stimuli.empty()) spec = parse_specification(read_text_file(options.stimuli), options.stimuli);
  spec.name = choose_suite(image, options.suite.empty() ? spec.name : options.suite);
  if (options.stimuli.empty()) spec.stimuli = stimuli_of(image, spec.name);
  handle_signals();
  Firmware firmware(image, board, spec, options.settings);
  Learned learned;
  try {
    Progress progress;
    const auto device = [&, runs = size_t{0}](const std::vector<Sequence>& sequences) mutable {
      progress.show(runs += sequences.size(), "sequences run");
      return firmware.run(sequences);
    };
    learned = learn(device, spec.stimuli.size(), options.effort);
  } catch (const Inconstancy& clash) {
    throw InputError(
        {options.image},
        fmt::format("the firmware answered '{}' once with '{}' and once with '{}'",
                    spec.spell(clash.sequence), firmware.responses()[clash.first],
                    firmware.responses()[clash.second]),
        "make SETUP reset everything, or give --isolate; a response must follow from the stimuli alone");
  } catch (const RigError&) {
    if (was_interrupted()) return exit_interrupted;
    throw;
  }
  if (learned.states.empty())
    throw InputError({}, "--max-runs is less than the number of stimuli", "raise it");

  write_whole_file(options.out, write_learned(learned, spec, firmware, options.image));
  bool has_failed = false;
  for (const auto& [sequence, cause] : firmware.mishaps()) {
    if (std::ranges::count(learned.states, Sequence(sequence.begin(), sequence.end() - 1),
                           &LearnedState::sequence) == 0)
      continue;
    // No case will ever take it, so this is the only time that the failure shows.
    has_failed = true;
    notify(diagnostic(
               {options.image}, "error",
               fmt::format("'{}' is written as illegal, since it ended in {}", spec.spell(sequence), cause),
               "mend the firmware, or call SKIP in the step where the stimulus cannot happen") +
           '\n');
  }
  const bool is_deep_enough = learned.depth == options.effort.depth;
  if (!is_deep_enough)
    warn({},
         fmt::format("depth {} needs more than {}", options.effort.depth,
                     count_of(options.effort.max_runs, "run")),
         "raise --max-runs");
  outputs.say(fmt::format("{}, {}: {}\n", count_of(learned.states.size(), "canonical sequence"),
                          count_of(learned.run_count, "run"), certainty_of(learned)));
  return is_deep_enough && !has_failed ? exit_passed : exit_failed;
}

}  // namespace

Command learn_command() {
  const auto options = std::make_shared<LearnOptions>();
  Command command{
      "learn",
      "Write a specification from the responses of firmware",
      "manx model learn build/alarm_test -o learned.spec",
      {text_option("IMAGE", "", "An image whose steps call CHECK_RESPONSE", options->image),
       file_option("-o,--out", "The new specification (standard output)", options->out),
       text_option("--suite", "NAME", "The suite of the steps, if several have some", options->suite),
       text_option("--stimuli", "FILE", "Take the stimuli from this specification", options->stimuli),
       {"--depth", "N", "How many hidden states to rule out (2)",
        [options](const std::string& text) {
          options->effort.depth = static_cast<unsigned>(read_number(text, "--depth", 0, 100));
        }},
       count_option("--walks", "How many long random sequences to try as well (30)", 0,
                    options->effort.walks),
       count_option("--max-runs", "Stop after so many scenarios (100000)", 1, options->effort.max_runs),
       {"--timeout", "TIME", "The limit for each step (10s)",
        [options](const std::string& text) { options->settings.timeout = parse_duration(text, {}); }},
       flag_option("--isolate", "Restart the target for each sequence", options->settings.isolate)},
      [options] { return learn_image(*options); }};
  add_launch_options(command, options->launch);
  return command;
}

}  // namespace manx::model
