#include "plan/selection.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <deque>
#include <map>
#include <set>
#include <utility>
#include "plan/pattern.hpp"
#include "plan/plan_builder.hpp"
#include "support/nearest.hpp"
#include "support/text.hpp"
#include "system/notices.hpp"
#include "system/text_file.hpp"

namespace manx {
namespace {

class Selector {
 public:
  Selector(std::span<const PlanSubject> subjects, bool generates)
      : subjects_(subjects), generates_(generates) {
    for (const PlanSubject& subject : subjects)
      builders_.emplace_back(*subject.image, subject.board, generates);
  }

  std::vector<Plan> select(const Selection& selection, const OnWholePlan& on_whole_plan) {
    for (const PlanSource& source : selection.sources) {
      if (!source.test.empty()) add_table(source);
    }
    bool has_list = false;
    for (const PlanSource& source : selection.sources) {
      if (!source.test.empty()) continue;
      has_list = true;
      add_list(source.file);
    }
    // A list that only leaves tests out means all the others.
    const bool wants_all = !has_list || (!has_entries_ && !excluded_.empty());
    for (PlanBuilder& builder : builders_) {
      wants_all ? builder.add_all_tests() : builder.add_other_table_rows();
      plans_.push_back(builder.take());
      if (on_whole_plan) on_whole_plan(subjects_[plans_.size() - 1], plans_.back());
    }
    return narrow(std::move(plans_), selection);
  }

  std::vector<Plan> narrow(std::vector<Plan> plans, const Selection& selection) {
    plans_ = std::move(plans);
    matched_elsewhere_ = selection.matched_elsewhere;
    for (const std::string& pattern : selection.patterns) {
      pattern.starts_with('!') ? add_pattern(excluded_, pattern.substr(1), {})
                               : add_pattern(wanted_, pattern, {});
    }
    if (!wanted_.empty() || !excluded_.empty()) filter();
    for (const PatternSet::Pattern& pattern : wanted_.patterns()) note_tag(pattern.text);
    for (const std::string& tag : wanted_tags_) refuse_misspelt_tag(tag);
    return std::move(plans_);
  }

 private:
  template <class Add>
  bool add_to_any(const Add& add) {
    bool added = false;
    for (PlanBuilder& builder : builders_) added |= add(builder);
    return added;
  }

  void add_pattern(PatternSet& set, const std::string& text, Place place) {
    const auto has_it = [&](const PlanSubject& subject) { return subject.image->find(text) != nullptr; };
    set.add(text, place, text.ends_with('>') && std::ranges::any_of(subjects_, has_it));
  }

  void add_list(const std::string& file) {
    std::vector<ListEntry> entries = parse_test_list(read_text_file(file), file);
    Progress progress(entries.size());
    for (size_t index = 0; index < entries.size(); ++index) {
      progress.show(index, file);
      // Moved, so that its memory is freed as the plan grows.
      const ListEntry entry = std::move(entries[index]);
      if (entry.kind != ListEntry::Kind::leave_out) {
        has_entries_ = true;
        note_tag(entry.name);
      }
      if (entry.kind == ListEntry::Kind::leave_out) {
        leave_out(entry, {file, entry.line});
      } else if (!add_to_any([&](PlanBuilder& builder) { return builder.add_entry(entry, file); })) {
        for (const ListEntry& step : entry.steps) {
          const auto has_step = [&](PlanBuilder& builder) { return builder.find(step.name) != nullptr; };
          if (std::ranges::none_of(builders_, has_step)) throw unknown(step.name, {file, step.line});
        }
        if (entry.steps.empty()) throw unknown(entry.name, {file, entry.line});
        throw InputError({file, entry.line}, "no one image has all the steps of this scenario",
                         "split the scenario");
      }
    }
  }

  void leave_out(const ListEntry& entry, Place place) {
    for (size_t index = 0; index < builders_.size(); ++index) {
      const Test* test = builders_[index].find(entry.name);
      if (test == nullptr) continue;
      const bool as_written =
          entry.arguments.empty() || subjects_[index].image->find(entry.full_name()) != nullptr;
      if (entry.arguments.empty()) return add_pattern(excluded_, std::string(test->name), place);
      if (!as_written) return excluded_.add(bind_arguments(*test, entry.arguments, 4, place).name, place);
    }
    excluded_.add(entry.full_name(), place);
  }

  void add_table(const PlanSource& source) {
    const std::string text = read_text_file(source.file);
    if (!add_to_any(
            [&](PlanBuilder& builder) { return builder.add_table(source.test, text, source.file); })) {
      throw unknown(source.test, {});
    }
  }

  void filter() {
    std::vector<std::vector<bool>> keep(plans_.size());
    for (size_t index = 0; index < plans_.size(); ++index) {
      for (const Job& job : plans_[index]) {
        const bool is_wanted = wanted_.empty() || wanted_.select(job);
        keep[index].push_back(!excluded_.select(job) && is_wanted);
        if (keep[index].back() && !generates_ && job.skip == Job::Skip::no_arguments &&
            wanted_.find_exact(job.name()) != nullptr) {
          throw cannot_run_alone(*job.test, {});
        }
      }
    }
    check_all_match(wanted_);
    check_all_match(excluded_);
    for (size_t index = 0; index < plans_.size(); ++index) {
      const Job* first = plans_[index].data();
      std::erase_if(plans_[index],
                    [&](const Job& job) { return !keep[index][static_cast<size_t>(&job - first)]; });
    }
  }

  // A pattern may miss the plan, so long as it names something in an image.
  void check_all_match(PatternSet& set) {
    if (std::ranges::all_of(set.patterns(), &PatternSet::Pattern::has_matched)) return;
    for (const PlanSubject& subject : subjects_) {
      for (const Test& test : subject.image->tests()) {
        if (test.kind != TestKind::step) {
          set.select({.test = &test});
        } else if (const PatternSet::Pattern* pattern = set.find_exact(test.name)) {
          throw cannot_run_alone(test, pattern->place);
        }
      }
    }
    for (const PatternSet::Pattern& pattern : set.patterns()) {
      if (!pattern.has_matched && !matched_elsewhere_.contains(pattern.text))
        throw unknown(pattern.text, pattern.place);
    }
  }

  void note_tag(const std::string& pattern) {
    if (pattern.starts_with('@') && !is_glob_or_tag(pattern.substr(1))) wanted_tags_.insert(pattern);
  }

  // A test with @slwo would be left out of every run of @slow. A tag that the selection names is taken to
  // be meant. One that could be another word, as @usart beside @uart, cannot be refused.
  void refuse_misspelt_tag(const std::string& wanted) const {
    for (const PlanSubject& subject : subjects_) {
      std::map<std::string_view, std::vector<const Test*>> tests_by_tag;
      for (const Test& test : subject.image->tests()) {
        if (test.kind == TestKind::case_of_test || std::ranges::count(test.options->tags, wanted) != 0)
          continue;
        for (const std::string_view tag : test.options->tags) {
          if (is_possible_tag_typo(tag, wanted)) tests_by_tag[tag].push_back(&test);
        }
      }
      for (const auto& [tag, tests] : tests_by_tag) {
        if (wanted_tags_.contains(tag) || excluded_.find_exact(tag) != nullptr) continue;
        const std::string cause =
            fmt::format("{} has the tag {}, so {} leaves it out", tests[0]->name, tag, wanted);
        const std::string next = fmt::format("did you mean '{}'? If not, also select '!{}'", wanted, tag);
        if (is_certain_tag_typo(tag, wanted)) throw InputError(tests[0]->place(), cause, next);
        if (tests.size() == 1) warn(tests[0]->place(), cause, next);
      }
    }
  }

  [[nodiscard]] InputError unknown(const std::string& name, Place place) const {
    return no_test_matches(name, place, subjects_, plans_);
  }

  std::span<const PlanSubject> subjects_;
  bool generates_;
  std::deque<PlanBuilder> builders_;
  std::vector<Plan> plans_;
  PatternSet wanted_;
  PatternSet excluded_;
  std::set<std::string, std::less<>> wanted_tags_;
  std::set<std::string> matched_elsewhere_;
  bool has_entries_ = false;
};

}  // namespace

InputError no_test_matches(const std::string& name, Place place, std::span<const PlanSubject> subjects,
                           std::span<const Plan> plans) {
  Nearest nearest(name);
  const Suite* last_suite = nullptr;
  for (const PlanSubject& subject : subjects) {
    for (const Test& test : subject.image->tests()) {
      if (name.starts_with('@')) {
        for (const std::string_view tag : test.options->tags) nearest.consider(tag);
      } else if (test.kind != TestKind::step || !is_glob_or_tag(name)) {
        nearest.consider(test.name);
        if (test.name.ends_with('>')) nearest.consider(without_type(test.name));
        if (std::exchange(last_suite, test.suite) != test.suite)
          nearest.consider(fmt::format("{}.*", test.suite->name));
      }
    }
  }
  for (const Plan& plan : plans) {
    for (const Job& job : plan) {
      if (!job.own_name.empty() && !name.starts_with('@')) nearest.consider(job.own_name);
      for (const std::string_view tag : job.tags) {
        if (name.starts_with('@')) nearest.consider(tag);
      }
    }
  }
  return {place, fmt::format("no test matches '{}'", abridge(name)),
          nearest.advice("see what the image holds with 'manx list'")};
}

std::vector<Plan> make_plans(std::span<const PlanSubject> subjects, const Selection& selection,
                             const OnWholePlan& on_whole_plan) {
  return Selector(subjects, selection.generated != 0).select(selection, on_whole_plan);
}

std::vector<Plan> narrow_plans(std::span<const PlanSubject> subjects, std::vector<Plan> plans,
                               const Selection& selection) {
  return Selector(subjects, selection.generated != 0).narrow(std::move(plans), selection);
}

}  // namespace manx
