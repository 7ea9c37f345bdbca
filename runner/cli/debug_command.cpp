// debug_command.cpp: `manx debug` runs one test under gdb, with no time limit.
#include <fmt/format.h>

#include <algorithm>
#include <deque>
#include <memory>
#include "cli/commands.hpp"
#include "cli/launch_options.hpp"
#include "debug/debugger.hpp"
#include "manual/operators.hpp"
#include "plan/pattern.hpp"
#include "plan/plan_builder.hpp"
#include "plan/selection.hpp"
#include "report/result_text.hpp"
#include "run/image_run.hpp"
#include "support/text.hpp"
#include "system/descriptor.hpp"
#include "system/interruption.hpp"
#include "system/notices.hpp"
#include "system/output_file.hpp"

namespace manx {
namespace {

struct DebugOptions {
  std::string image;
  std::string test;
  std::vector<std::string> arguments;
  std::string answers;
  LaunchOptions launch;
  DebugSettings debug;
};

// Prints among gdb's own lines. A test that was left unfinished gets none.
class VerdictPrinter : public Listener {
 public:
  explicit VerdictPrinter(ExitCode& code) : code_(code) {}

  void on_start(const RunStart& /*start*/) override {}
  void on_finish(const Summary& /*summary*/) override {}

  void on_result(const Result& result) override {
    if (result.verdict == Verdict::not_run && result.dialogue.empty()) return;
    if (is_unproved(result.verdict) && code_ == exit_passed) code_ = exit_rig;
    if (blames_test(result.verdict)) code_ = exit_failed;
    write_all(stdout_fd, fmt::format("{}{}{}{}: {}\n", indent(result.output, "    | "), failure_text(result),
                                     indent(expected_faults_text(result) + measurements_text(result), "    "),
                                     result.test, name_of(result.verdict)));
  }

  void on_problem(const Problem& problem) override {
    code_ = exit_rig;
    notify(problem.message + '\n');
  }

 private:
  ExitCode& code_;
};

// The test and its arguments, read as a line of a test list. The shell has removed any quotes.
ListEntry entry_for(const DebugOptions& options, const Image& image) {
  std::string line = options.test;
  for (const std::string& word : options.arguments) {
    const size_t name_end = word.find_first_of("= \t\"'");
    const size_t value = name_end != npos && word[name_end] == '=' ? name_end + 1 : 0;
    const std::string text = word.substr(value);
    const bool is_plain = unquote(text) || (!text.empty() && text.find_first_of(" \t\n#\"'") == npos);
    line += ' ' + word.substr(0, value) + (is_plain ? text : quote(text));
  }
  const std::vector<ListEntry> entries = parse_test_list(line, "");
  if (entries.size() != 1 || entries[0].kind != ListEntry::Kind::run ||
      (is_glob_or_tag(entries[0].name) && image.find(entries[0].name) == nullptr))
    throw InputError({}, fmt::format("'{}' is not the name of one test", abridge(options.test)),
                     "see the names with 'manx list'");
  return entries[0];
}

Plan plan_for(const Image& image, const Board& board, const ListEntry& entry) {
  PlanBuilder builder(image, board.name);
  const PlanSubject subject{&image, board.name};
  // For a name that is not there, the ordinary selection has the error, with the nearest name.
  Plan plan =
      builder.add_entry(entry, "") ? builder.take() : make_plans({&subject, 1}, {{}, {entry.name}}).front();
  if (plan.empty() || plan.front().skip != Job::Skip::no) {
    throw InputError({image.path()}, fmt::format("{} does not run on {}", abridge(entry.name), board.name),
                     "see its on= option, and debug an image for a board that it names");
  }
  return plan;
}

ExitCode debug_test(const DebugOptions& options) {
  std::deque<Image> images;
  Board board = options.launch.board_for(images.emplace_back(options.image));
  if (board.launcher == Board::Launcher::serial) {
    throw InputError({}, "a debugger cannot work through a serial port",
                     "use a board whose launcher is OpenOCD, and give its port with --uart");
  }
  if (board.launcher == Board::Launcher::emulator) {
    throw InputError({}, "a debugger cannot work through the emulator launcher",
                     "use a board whose launcher is QEMU or OpenOCD, or the emulator's own gdb server");
  }
  handle_signals();
  list_dispatched_tests(images.back(), [&] { return board; }, true);
  Plan plan = plan_for(images.back(), board, entry_for(options, images.back()));
  // Of a split image, only the part that has the first of them.
  const Image& image = *plan.front().test->image;
  std::erase_if(plan, [&](const Job& job) { return job.test->image != &image; });

  // Time at a breakpoint is no hang.
  RunSettings settings;
  settings.timeout = std::chrono::years(1);
  TestOptions untimed = *plan.front().test->options;
  untimed.timeout.reset();
  std::deque<Test> tests;
  for (Job& job : plan) {
    job.test = &tests.emplace_back(*job.test);
    tests.back().options = &untimed;
  }

  const std::unique_ptr<LineOperator> person =
      options.answers.empty() ? nullptr : make_file_operator(options.answers);
  settings.person = person.get();
  Debugger debugger(options.debug, tests.front(), plan.size() > 1);
  board.adapt_target = [&](TargetParts& parts) { debugger.adapt(parts, image, board); };
  ExitCode code = exit_passed;
  EventStream events;
  events.add(std::make_unique<VerdictPrinter>(code));
  ImageRunner({0, image, board, plan}, settings, events).run_rest();
  debugger.finish(code);
  return was_interrupted() && !debugger.has_left() ? exit_interrupted : code;
}

}  // namespace

Command debug_command() {
  const auto options = std::make_shared<DebugOptions>();
  DebugOptions& debug = *options;
  Command command{
      "debug",
      "Open gdb at the first line of a test",
      "manx debug led_tests.elf led.set 3 0x08",
      {text_option("IMAGE", "", "A program that manx_add_tests built", debug.image),
       text_option("TEST", "", "Its name, as 'manx list' gives it", debug.test),
       {"[ARGUMENT...]", "", "As in a test list",
        [&](const std::string& word) { debug.arguments.push_back(word); }},
       text_option("--answers", "FILE", "Answer a manual test's questions from this file", debug.answers),
       flag_option("--server", "Wait for an IDE's debugger on a loopback port", debug.debug.serves),
       {"--server-port", "N", "The same, on this port; 0 picks a free one (3333)",
        [&](const std::string& text) {
          debug.debug.serves = true;
          debug.debug.server_port = static_cast<uint16_t>(read_number(text, "--server-port", 0, UINT16_MAX));
        }},
       text_option("--gdb", "PROGRAM", "The gdb to use (gdb, or for a board gdb-multiarch)",
                   debug.debug.gdb)},
      [options] { return debug_test(*options); }};
  add_launch_options(command, debug.launch);
  return command;
}

}  // namespace manx
