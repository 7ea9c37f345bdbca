#include "manual/stepper.hpp"

#include <fmt/format.h>

#include <algorithm>
#include "manual/line_editor.hpp"
#include "manual/operators.hpp"
#include "plan/plan_builder.hpp"
#include "plan/selection.hpp"
#include "session/hooks.hpp"
#include "support/text.hpp"
#include "system/files.hpp"
#include "system/output_file.hpp"
#include "verdict/verdict.hpp"

namespace manx {
namespace {

constexpr size_t max_typed_jobs = 100'000;

constexpr std::string_view help =
    "  NAME [ARGUMENT...]  run a test or a step, as in a test list; Tab completes\n"
    "  again               run the last one again\n"
    "  end                 end the scenario that the steps so far make, with its TEARDOWN\n"
    "  list                show the tests and steps\n"
    "  save FILE           save what was run as a test list\n"
    "  quit                or Ctrl-D\n";

class Stepper {
 public:
  Stepper(const Image& image, const Board& board, Plan& plan, RunSettings settings, EventStream& events)
      : image_(image),
        board_(board),
        plan_(plan),
        settings_(std::move(settings)),
        events_(events),
        runner_({0, image, board, plan}, prepare(settings_), events) {
    plan_.reserve(max_typed_jobs);
  }

  void converse() {
    say(help);
    while (can_go_on_) {
      const std::optional<std::string> line =
          read_edited_line("manx> ", [this](std::string_view before) { return completions(before); });
      if (!line || trim(*line) == "quit" || trim(*line) == "exit") break;
      try {
        obey(std::string(trim(*line)));
      } catch (const Error& error) {
        say(fmt::format("{}\n", error.what()));
      }
    }
    end_scenario();
  }

 private:
  const RunSettings& prepare(RunSettings& settings) {
    settings.plan_may_grow = true;
    settings.observe = [this](const Attempt& attempt) {
      last_passed_ = verdict_of(attempt) == Verdict::pass && attempt.ending == Attempt::Ending::proved;
    };
    return settings;
  }

  void obey(const std::string& line) {
    if (line == "help" || line == "?") return say(help);
    if (line == "end") return end_scenario();
    if (line == "save" || line.starts_with("save ")) return save(std::string(trim(line.substr(4))));
    if (line == "list") {
      for (const Test& test : image_.tests()) {
        say(fmt::format("  {}{}\n", test.name == test.base_name ? signature(test) : std::string(test.name),
                        test.kind == TestKind::step ? ", a step" : ""));
      }
      return;
    }
    run_entry(line == "again" ? last_entry_ : line);
  }

  void run_entry(const std::string& line) {
    const std::vector<ListEntry> entries = parse_test_list(line, "");
    if (entries.empty()) return;
    const ListEntry& entry = entries.front();
    if (entry.kind != ListEntry::Kind::run)
      throw InputError({}, "there is nothing to leave out here", "type what to run");
    PlanBuilder builder(image_, board_.name);
    const Test* test = builder.find(entry.name);
    const bool is_step = test != nullptr && test->kind == TestKind::step;
    if (!builder.add_entry(is_step ? ListEntry{.kind = ListEntry::Kind::scenario, .steps = entries} : entry,
                           "")) {
      const PlanSubject subject{&image_, board_.name};
      throw no_test_matches(entry.name, {}, {&subject, 1});
    }
    Plan jobs = builder.take();
    if (plan_.size() + jobs.size() + 2 > max_typed_jobs)
      throw InputError({}, fmt::format("more than {} tests were run", max_typed_jobs),
                       "save, and start again");

    if (!is_step || open_suite_ != test->suite) end_scenario();
    if (is_step) {
      jobs[0].own_name = jobs[0].steps[0].name;
      jobs[0].is_continued = open_suite_ != nullptr;
      jobs[0].stays_open = true;
      if (open_suite_ == nullptr)
        typed_ += fmt::format("scenario \"{} {}\"\n", test->suite->name, ++scenario_count_);
      open_suite_ = test->suite;
    }
    typed_ += (is_step ? "  " : "") + line + '\n';
    last_entry_ = line;
    run(std::move(jobs));
    // A step that did not pass has ended its scenario.
    if (is_step && !last_passed_) close_in_list();
  }

  void run(Plan jobs) {
    std::ranges::move(jobs, std::back_inserter(plan_));
    can_go_on_ = runner_.run_rest();
    events_.waiting("");
  }

  void close_in_list() {
    open_suite_ = nullptr;
    typed_ += "end\n";
  }

  void end_scenario() {
    if (open_suite_ == nullptr) return;
    const Suite& suite = *open_suite_;
    close_in_list();
    // The features' hooks close with the TEARDOWN, so that a leak is found, and blames no later test.
    Job ending = plan_.back();
    if (!can_go_on_ || (suite.teardown == 0 && !Hooks(image_, settings_.hooks).surround(*ending.test)))
      return;
    ending.own_name = fmt::format("TEARDOWN({})", suite.name);
    ending.is_continued = ending.only_closes = true;
    ending.stays_open = false;
    run({std::move(ending)});
  }

  void save(const std::string& path) {
    if (path.empty()) throw InputError({}, "save needs the name of a file", "type it like: save bench.tests");
    if (status_of(path) && std::ranges::count(saved_paths_, path) == 0) {
      throw InputError({path}, "the file is already there", "choose another name");
    }
    write_whole_file(path, typed_ + (open_suite_ != nullptr ? "end\n" : ""));
    saved_paths_.push_back(path);
    say(fmt::format("  saved; run it again with --list {}\n", printable(path)));
  }

  [[nodiscard]] std::vector<std::string> completions(std::string_view before) const {
    std::vector<std::string> words;
    const std::vector<std::string_view> typed = split(before, " \t");
    if (typed.empty()) {
      words = {"again", "end", "help", "list", "quit", "save"};
      for (const Test& test : image_.tests()) {
        if (test.name == test.base_name) words.emplace_back(test.name);
      }
    } else if (const Test* test = image_.find(typed[0]); test != nullptr && test->parameters != nullptr) {
      for (const Parameter& parameter : *test->parameters)
        words.push_back(fmt::format("{}=", parameter.name));
    }
    return words;
  }

  const Image& image_;
  const Board& board_;
  Plan& plan_;
  RunSettings settings_;
  EventStream& events_;
  ImageRunner runner_;
  bool can_go_on_ = true;
  bool last_passed_ = false;

  const Suite* open_suite_ = nullptr;
  std::string last_entry_;
  std::string typed_;
  int scenario_count_ = 0;
  std::vector<std::string> saved_paths_;
};

}  // namespace

void step_through(const Image& image, const Board& board, Plan& plan, RunSettings settings,
                  EventStream& events) {
  Stepper(image, board, plan, std::move(settings), events).converse();
}

}  // namespace manx
