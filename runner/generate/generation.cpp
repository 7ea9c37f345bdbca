#include "generate/generation.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <unordered_map>
#include <unordered_set>

#include <algorithm>
#include <memory>
#include "generate/shrinker.hpp"
#include "plan/arguments.hpp"
#include "support/text.hpp"
#include "verdict/verdict.hpp"
#include "wire/crc.hpp"

namespace manx {
namespace {

constexpr unsigned max_trials = 1000;
constexpr size_t max_cases_ahead = 256;

bool is_same_failure(const Result& a, const Result& b) {
  const auto place = [](const Result& result) {
    const Failure& failure =
        result.verdict == Verdict::fault ? result.failures.back() : result.failures.front();
    return std::tie(failure.file, failure.line);
  };
  return a.verdict == b.verdict && place(a) == place(b);
}

class Search : public JobSource {
 public:
  Search(const Test& test, unsigned count, uint64_t seed, size_t word_bytes)
      : test_(test),
        domains_(domains_of(test)),
        count_(count),
        word_bytes_(word_bytes),
        sampler_(domains_, seed, count / 2) {
    // Arguments that could be too long are refused before anything runs.
    Case longest;
    for (const Domain& domain : domains_) {
      const Unsigned128 rank = std::ranges::max(domain.classes(), {}, &ValueClass::high).high;
      longest.push_back({rank, std::string(domain.has_length() ? static_cast<size_t>(rank) : 0, 'a')});
    }
    bind(longest);
    draw(1);
  }

  [[nodiscard]] std::span<const Job> jobs() const override {
    return std::span(jobs_).subspan(is_over_ ? jobs_.size() : next_);
  }

  std::optional<Result> take(Result result, bool was_discarded) override {
    result.test = cases_[next_].name;
    if (failure_) return take_trial(std::move(result));
    if (blames_test(result.verdict)) return begin_shrinking(std::move(result));
    is_over_ = is_unproved(result.verdict);
    if (!was_discarded) {
      is_over_ |= ++counted_ == count_;
      advance();
      return result;
    }
    const bool gives_up = ++discarded_ == 1000 + size_t{50} * count_;
    is_over_ |= gives_up;
    advance();
    if (!is_over_ || (counted_ != 0 && !gives_up)) return std::nullopt;
    result.test = test_.base_name;
    mark_not_run(result,
                 fmt::format("ASSUME kept {} of {} cases, and {} were asked for: declare ranges that suit it",
                             counted_, counted_ + discarded_, count_));
    return result;
  }

 private:
  struct NamedCase {
    std::string_view name;
    Case values;
  };

  static std::vector<Domain> domains_of(const Test& test) {
    std::vector<Domain> domains;
    for (const Parameter& parameter : *test.parameters) domains.emplace_back(test, parameter);
    return domains;
  }

  [[nodiscard]] std::vector<std::string> texts_of(const Case& values) const {
    std::vector<std::string> texts;
    for (size_t index = 0; index < values.size(); ++index)
      texts.push_back(domains_[index].text_of(values[index]));
    return texts;
  }

  // By way of their text, so that the line of a test list is sure to give the same call.
  Step bind(const Case& values) const {
    std::vector<Argument> arguments;
    for (std::string& text : texts_of(values)) arguments.push_back({"", std::move(text)});
    return bind_arguments(test_, arguments, word_bytes_, test_.place());
  }

  void clear_jobs() {
    jobs_.clear();
    cases_.clear();
    next_ = 0;
  }

  // Returns false if it has come up before.
  bool add_job(Case values) {
    Step call = bind(values);
    const auto [name, is_new] = names_.insert(call.name);
    if (!is_new) return false;
    cases_.push_back({*name, std::move(values)});
    jobs_.push_back({.test = &test_,
                     .own_name = std::move(call.name),
                     .arguments = std::move(call.arguments),
                     .is_from_source = true});
    return true;
  }

  // Past so many repeats in a row, every case there is has been drawn.
  void draw(size_t count) {
    clear_jobs();
    while (jobs_.size() < count && !has_drawn_all_) {
      for (size_t repeats = 0; !has_drawn_all_ && !add_job(sampler_.next());)
        has_drawn_all_ = ++repeats == 1000 + 40 * names_.size();
    }
    is_over_ = jobs_.empty();
  }

  void advance() {
    if (!is_over_ && ++next_ == jobs_.size()) draw(std::min(count_ - counted_, max_cases_ahead));
    if (!is_over_) return;
    // The search stays in the plan until the run ends.
    jobs_ = std::vector<Job>();
    cases_ = std::vector<NamedCase>();
  }

  std::optional<Result> begin_shrinking(Result result) {
    first_failure_ = result.test;
    failure_ = std::move(result);
    failing_ = cases_[next_].values;
    // Those that were drawn ahead have not been run, and may yet be trials.
    for (const NamedCase& unused : std::span(cases_).subspan(next_ + 1))
      names_.erase(std::string(unused.name));
    // Each trial would take a whole timeout, or would prove nothing.
    if (failure_->verdict == Verdict::timeout || failure_->verdict == Verdict::flaky) return report_failure();
    trials_.emplace(shrink(domains_, failing_));
    return next_trial();
  }

  std::optional<Result> take_trial(Result result) {
    if (is_unproved(result.verdict) || result.verdict == Verdict::timeout) return report_failure();
    const bool fails = is_same_failure(result, *failure_);
    if (fails) {
      failure_ = std::move(result);
      failing_ = cases_[next_].values;
    }
    trials_->answer(fails);
    return next_trial();
  }

  std::optional<Result> next_trial() {
    clear_jobs();
    while (trials_->trial() != nullptr && !add_job(*trials_->trial())) trials_->answer(false);
    if (trials_->trial() != nullptr && ++trial_count_ <= max_trials) return std::nullopt;
    return report_failure();
  }

  Result report_failure() {
    is_over_ = true;
    std::string& message = failure_->failures.back().message;
    if (failure_->test != first_failure_)
      message += fmt::format("\n    note      shrunk from {}", abridge(first_failure_));
    message += fmt::format("\n    to repeat it, put this line in a test list:\n    {} {}", test_.base_name,
                           fmt::join(texts_of(failing_), " "));
    failure_->selector = test_.base_name;
    return *std::move(failure_);
  }

  const Test& test_;
  std::vector<Domain> domains_;
  unsigned count_;
  size_t word_bytes_;
  Sampler sampler_;

  // Which cases are drawn does not depend on their results, so many can go in one batch.
  std::vector<Job> jobs_;
  std::vector<NamedCase> cases_;  // one for each
  size_t next_ = 0;
  bool has_drawn_all_ = false;
  bool is_over_ = false;
  size_t counted_ = 0;
  size_t discarded_ = 0;
  std::unordered_set<std::string> names_;  // of the cases so far, which results point into

  std::optional<Result> failure_;
  Case failing_;
  std::string_view first_failure_;
  std::optional<Trials> trials_;
  unsigned trial_count_ = 0;
};

}  // namespace

void add_generated_cases(Plan& plan, const Image& image, unsigned count, uint64_t seed) {
  std::unordered_map<std::string_view, size_t> last_rows;
  for (size_t index = 0; index < plan.size(); ++index) {
    const Job& job = plan[index];
    const std::vector<Parameter>* parameters = job.test->parameters;
    if (parameters != nullptr && !parameters->empty() && std::ranges::all_of(*parameters, can_generate) &&
        !job.is_scenario())
      last_rows[job.test->base_name] = index;
  }
  Plan longer;
  for (size_t index = 0; index < plan.size(); ++index) {
    const std::string_view name = plan[index].test->base_name;
    const auto last_row = plan[index].is_scenario() ? last_rows.end() : last_rows.find(name);
    const bool generates = last_row != last_rows.end();
    const bool is_for_others = plan[index].skip == Job::Skip::other_board;
    if (!generates || plan[index].name() != name) longer.push_back(std::move(plan[index]));
    if (!generates || last_row->second != index) continue;
    // A test gets the same cases whatever else is selected.
    const uint64_t own_seed = seed ^ (static_cast<uint64_t>(crc_of(0, name)) << 32);
    const Test& test = *image.find(name);
    longer.push_back(
        {.test = &test, .skip = is_for_others ? Job::Skip::other_board : Job::Skip::no_arguments});
    if (!is_for_others)
      longer.back().source = std::make_shared<Search>(test, count, own_seed, image.elf().word_bytes());
  }
  plan = std::move(longer);
}

}  // namespace manx
