#include "tools/model/learn/firmware.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <memory>
#include <set>

#include "plan/arguments.hpp"
#include "plan/plan_builder.hpp"
#include "plan/selection.hpp"
#include "plan/test_list.hpp"
#include "support/nearest.hpp"
#include "support/text.hpp"
#include "system/notices.hpp"

namespace manx::model {
namespace {

constexpr std::string_view response_mark = "[response] ";
constexpr std::string_view how_to_respond =
    "write each like STEP(lamp, press, (const char*, expected)) { CHECK_RESPONSE(press(), expected); }";

class TroubleListener : public Listener {
 public:
  explicit TroubleListener(std::string& trouble) : trouble_(trouble) {}
  void on_start(const RunStart& /*start*/) override {}
  void on_result(const Result& /*result*/) override {}
  void on_problem(const Problem& problem) override { trouble_ = problem.cause; }
  void on_finish(const Summary& /*summary*/) override {}

 private:
  std::string& trouble_;
};

std::vector<Step> steps_for(const Image& image, const Board& board, const std::string& suite,
                            const SpecStimulus& stimulus, std::string_view file) {
  std::string list = "scenario learn\n";
  for (const std::string& step : stimulus.instances.empty() ? Instance{stimulus.name} : stimulus.instances[0])
    list += fmt::format("{}.{} ?\n", suite, step);
  ListEntry scenario = parse_test_list(list + "end\n", file).at(0);
  PlanBuilder builder(image, board.name);
  for (ListEntry& step : scenario.steps) {
    step.line = stimulus.line;
    const PlanSubject subject{&image, board.name};
    if (builder.find(step.name) == nullptr)
      throw no_test_matches(step.name, {file, step.line}, {&subject, 1});
  }
  builder.add_entry(scenario, file);
  return builder.take().at(0).steps;
}

}  // namespace

std::string choose_suite(const Image& image, const std::string& named) {
  std::set<std::string> suites;
  for (const Test& test : image.tests()) {
    if (test.kind == TestKind::step && (test.suite->name != "story" || named == "story"))
      suites.emplace(test.suite->name);
  }
  if (suites.empty())
    throw InputError({image.path()}, "the image has no STEP to use as a stimulus", how_to_respond);
  if (suites.contains(named)) return named;
  if (named.empty() && suites.size() == 1) return *suites.begin();
  throw InputError(
      {image.path()},
      named.empty() ? "several suites have steps"
                    : fmt::format("the suite '{}' has no steps", abridge(named)),
      fmt::format("give --suite with one of: {}", abridge(fmt::format("{}", fmt::join(suites, ", ")))));
}

std::vector<SpecStimulus> stimuli_of(const Image& image, const std::string& suite) {
  std::vector<SpecStimulus> stimuli;
  for (const Test& test : image.tests()) {
    if (test.kind != TestKind::step || test.suite->name != suite) continue;
    const std::string name(test.base_name.substr(suite.size() + 1));
    if (test.parameters == nullptr || test.parameters->size() != 1 ||
        test.parameters->front().kind != MANX_KIND_STRING) {
      warn(test.place(), signature(test) + " is passed over",
           "give it an instance in a specification, with --stimuli");
    } else if (is_fit_name(name)) {
      stimuli.push_back({{name}});
    } else {
      stimuli.push_back({{fmt::format("step_{}", stimuli.size() + 1)}, true, {{name}}});
    }
  }
  if (stimuli.empty())
    throw InputError({image.path()}, fmt::format("no step of {} takes just the expected response", suite),
                     how_to_respond);
  return stimuli;
}

Firmware::Firmware(const Image& image, const Board& board, const Specification& spec, RunSettings settings)
    : spec_(spec), settings_(std::move(settings)) {
  for (const SpecStimulus& stimulus : spec.stimuli)
    steps_.push_back(steps_for(image, board, spec.name, stimulus, spec.file));
  plan_.reserve(max_learning_runs);
  settings_.plan_may_grow = true;
  settings_.amend = [this](Result& result) {
    if (!result.suite.empty()) results_.push_back(std::move(result));
    return false;
  };
  events_.add(std::make_unique<TroubleListener>(trouble_));
  runner_.emplace(ImageRun{0, image, board, plan_}, settings_, events_);
}

std::vector<std::vector<Index>> Firmware::run(const std::vector<Sequence>& sequences) {
  const size_t first = plan_.size();
  for (const Sequence& sequence : sequences) {
    Job& job = plan_.emplace_back(Job{.test = steps_[sequence[0]][0].test, .own_name = "learn"});
    for (const Index stimulus : sequence)
      job.steps.insert(job.steps.end(), steps_[stimulus].begin(), steps_[stimulus].end());
  }
  results_.clear();
  if (!runner_->run_rest() || results_.size() != sequences.size())
    throw RigError(trouble_.empty() ? "the run was cut short" : trouble_, "");
  std::vector<std::vector<Index>> answers;
  for (size_t at = 0; at < sequences.size(); ++at) {
    answers.push_back(read_responses(sequences[at], results_[at]));
    plan_[first + at].steps = std::vector<Step>();
  }
  return answers;
}

std::vector<Index> Firmware::read_responses(const Sequence& sequence, const Result& result) {
  if (is_unproved(result.verdict)) throw RigError(result.reason, "check the board, and learn again");
  std::vector<std::string_view> said;
  for (const std::string_view line : split(result.output, "\n")) {
    if (const size_t at = line.find(response_mark); at != std::string_view::npos)
      said.push_back(line.substr(at + response_mark.size()));
  }
  const std::string why = result.failures.empty() ? result.reason : result.failures[0].message;
  const std::string cause = fmt::format("{}: {}", name_of(result.verdict), why.substr(0, why.find('\n')));
  if (result.verdict != Verdict::pass && result.step == 0) {
    throw InputError({result.file},
                     fmt::format("SETUP or TEARDOWN of '{}' ended in {}", spec_.spell(sequence), cause),
                     "make the fixtures pass after any stimuli");
  }
  std::vector<Index> responses;
  size_t steps = 0;
  for (const Index stimulus : sequence) {
    steps += steps_[stimulus].size();
    if (result.step != 0 && steps >= result.step) {
      responses.push_back(illegal_response);
      Sequence so_far(sequence.begin(), sequence.begin() + static_cast<ptrdiff_t>(responses.size()));
      if (result.verdict != Verdict::skip) mishaps_.emplace(std::move(so_far), cause);
      return responses;
    }
    if (steps > said.size()) break;
    if (said[steps - 1].empty() || said[steps - 1] == "?") {
      throw InputError(steps_[stimulus].back().test->place(),
                       fmt::format("the response is '{}'", said[steps - 1]),
                       "give each response a name, and \"null\" if nothing happens");
    }
    const auto [entry, is_new] =
        numbers_.try_emplace(std::string(said[steps - 1]), static_cast<Index>(responses_.size()));
    if (is_new) responses_.push_back(entry->first);
    if (responses.emplace_back(entry->second) == illegal_response) return responses;
  }
  if (steps == said.size()) return responses;
  throw InputError(steps_[sequence.back()].back().test->place(),
                   fmt::format("the steps of '{}' gave {}, not one each", spec_.spell(sequence),
                               count_of(said.size(), "response")),
                   how_to_respond);
}

}  // namespace manx::model
