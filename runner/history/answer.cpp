#include "history/answer.hpp"

#include <fmt/format.h>

#include <functional>
#include <nlohmann/json.hpp>

#include "history/questions.hpp"
#include "plan/pattern.hpp"
#include "report/result_text.hpp"
#include "support/error.hpp"
#include "support/nearest.hpp"
#include "support/text.hpp"

namespace manx::history {
namespace {

using Facts = nlohmann::ordered_json;

// A name also stands for the test's cases, rows and types.
bool is_named_by(const std::string& pattern, std::string_view name) {
  return name == pattern || matches_glob(pattern, name) ||
         matches_glob(pattern, name.substr(0, name.find_first_of("(<")));
}

Facts facts_of(const Run& run) {
  return {{"run", run.id}, {"started", run.started}, {"commit", run.revision}};
}

Facts facts_of(const Subject& of) {
  return {{"test", of.test}, {"platform", of.platform}, {"build", of.build}, {"image", of.path}};
}

// Each part of the answer is put into words and into JSON side by side, so that the two agree.
class Answerer {
 public:
  Answerer(const Inquiry& inquiry, Database& database)
      : inquiry_(inquiry), database_(database), questions_(database) {
    const std::vector<Run> runs = questions_.latest_runs(5);
    if (runs.empty()) return;
    for (const auto* patterns : {&inquiry.tests, &inquiry.left_out}) {
      for (const std::string& pattern : *patterns) {
        pattern.starts_with('@') ? require_match(pattern, "tag", "SELECT DISTINCT '@' || tag FROM tags")
                                 : require_match(pattern, "test", "SELECT name FROM tests");
      }
    }
    require_match(inquiry.platform, "platform",
                  "SELECT platform FROM images UNION ALL SELECT platform FROM builds");
    require_match(
        inquiry.measurement, "measurement",
        "SELECT name FROM series UNION SELECT tests.name FROM series JOIN tests ON tests.id = test");
    const bool wants_values = !inquiry.measurement.empty();
    const unsigned days = inquiry.days != 0 ? inquiry.days : wants_values ? 365 : 30;
    facts["days"] = days;
    lately_ = "the last " + count_of(days, "day");
    span_ = questions_.days_before(runs.front(), days);

    const bool wants_all = !inquiry.failing && !inquiry.flaky && !wants_values;
    if (const std::string caveat = questions_.caveat(span_); !caveat.empty()) {
      text += "warning: " + caveat + '\n';
      facts["warning"] = caveat;
    }
    if (wants_all) inquiry.tests.empty() ? add_runs(runs) : add_courses();
    if (wants_all || inquiry.failing) add_failing();
    if (wants_all || inquiry.flaky) add_flaky();
    if (wants_all || wants_values) add_measurements(wants_values);
  }

  std::string text;  // empty if there is no run
  Facts facts{{"format", 1}};

 private:
  void require_match(const std::string& pattern, std::string_view noun, std::string_view sql) {
    if (pattern.empty()) return;
    Nearest nearest(pattern);
    for (Query row = database_.query(sql); row.next();) {
      if (is_named_by(pattern, row.text(0))) return;
      nearest.consider(row.text(0));
    }
    throw InputError({database_.path()}, fmt::format("no {} matches '{}'", noun, abridge(pattern)),
                     nearest.advice("record a run that has one"));
  }

  std::vector<std::string> latest_tags(const Subject& subject) {
    return questions_.tags(subject, questions_.last_run_of(subject, span_.last));
  }

  bool wants(const Subject& subject) {
    const auto names_it = [&](const std::string& pattern) {
      if (!pattern.starts_with('@')) return is_named_by(pattern, subject.test);
      return std::ranges::any_of(latest_tags(subject),
                                 [&](const std::string& tag) { return is_named_by(pattern, '@' + tag); });
    };
    return (inquiry_.tests.empty() || std::ranges::any_of(inquiry_.tests, names_it)) &&
           std::ranges::none_of(inquiry_.left_out, names_it) &&
           (inquiry_.platform.empty() || is_named_by(inquiry_.platform, subject.platform));
  }

  // `describe` adds to a subject's facts and gives its lines, or nothing to leave it out.
  void add_section(const char* key, std::string_view title, const std::vector<Subject>& subjects,
                   const std::function<std::string(const Subject&, Facts&)>& describe) {
    Facts& items = facts[key] = Facts::array();
    std::string lines;
    for (const Subject& subject : subjects) {
      Facts item = facts_of(subject);
      const std::string details = wants(subject) ? describe(subject, item) : "";
      if (details.empty()) continue;
      if (inquiry_.wants_json) item["tags"] = latest_tags(subject);
      lines += fmt::format("  {}\n{}", subject.title(), indent(details, "    "));
      items.push_back(std::move(item));
    }
    text += fmt::format("{}:{}", title, lines.empty() ? " none\n" : '\n' + lines);
  }

  void add_runs(const std::vector<Run>& runs) {
    text += "latest runs:\n";
    for (const Run& run : runs) {
      const Summary summary = questions_.tally(run.id);
      text += fmt::format("  {}: {}; {}\n", run.description(), run.outcome(), tally(summary));
      for (const Subject& build : questions_.broken_builds({run.id, run.id}))
        text += fmt::format("    {} failed\n", build.title());
      Facts& item = facts["runs"].emplace_back(facts_of(run));
      item["exit_code"] = run.exit_code ? Facts(*run.exit_code) : Facts();
      for (size_t at = 0; at < verdict_names.size(); ++at)
        item["counts"][verdict_names[at]] = summary.counts[at];
      if (!inquiry_.wants_json) continue;
      item["images"] = Facts::array();
      for (const TestedImage& image : questions_.images_of(run.id)) {
        Facts& entry = item["images"].emplace_back(facts_of(image.subject));
        entry.erase("test");
        for (const auto& [name, part] : provenance_parts) entry[name] = image.provenance.*part;
        entry["manx_version"] = image.manx_version;
      }
    }
  }

  // Runs in a row with one verdict share a line.
  void add_courses() {
    std::vector<Subject> subjects;
    for (Query row = database_.query("SELECT id, name FROM tests ORDER BY name"); row.next();) {
      const auto may_name_it = [&](const std::string& pattern) {
        return pattern.starts_with('@') || is_named_by(pattern, row.text(1));
      };
      if (std::ranges::any_of(inquiry_.tests, may_name_it))
        std::ranges::move(questions_.subjects_of(row.integer(0), span_), std::back_inserter(subjects));
    }
    add_section("verdicts", "verdicts of " + lately_, subjects, [&](const Subject& subject, Facts& item) {
      const std::vector<Outcome> course = questions_.course(subject, span_);
      std::string lines;
      for (size_t first = 0, end = 0; first < course.size(); first = end) {
        while (end < course.size() && course[end].verdict == course[first].verdict) ++end;
        const std::string_view verdict = name_of(course[first].verdict);
        const Run& since = questions_.run(course[first].run);
        lines +=
            fmt::format("{:<7} in {} from {}\n", verdict, count_of(end - first, "run"), since.description());
        item["course"].push_back({{"verdict", verdict}, {"runs", end - first}, {"since", facts_of(since)}});
      }
      if (const auto removed = questions_.removed_in(subject, span_.last)) {
        lines += fmt::format("removed in {}\n", questions_.run(*removed).description());
        item["removed"] = facts_of(questions_.run(*removed));
      }
      return lines;
    });
  }

  void add_failing() {
    std::vector<Subject> subjects = questions_.broken_builds(span_);
    std::ranges::move(questions_.troubled(span_), std::back_inserter(subjects));
    add_section("failing", "failing", subjects, [&](const Subject& subject, Facts& item) {
      const auto found = questions_.breakage(subject, span_.last);
      if (!found) return std::string();
      const std::string_view verdict = name_of(found->latest.verdict);
      item.update({{"verdict", verdict},
                   {"runs", found->run_count},
                   {"since", facts_of(found->since)},
                   {"last_pass", found->last_pass ? facts_of(*found->last_pass) : Facts()},
                   {"message", found->headline}});
      if (!found->board.empty()) item["physical_board"] = found->board;
      return fmt::format("{}\n{} in run {}{}{}: {}", found->description(), verdict, found->latest.run,
                         found->board.empty() ? "" : ", on the board ", found->board, found->headline);
    });
  }

  void add_flaky() {
    add_section("flaky", "flaky in " + lately_, questions_.troubled(span_),
                [&](const Subject& subject, Facts& item) {
                  return (item["evidence"] = questions_.flakiness(subject, span_)).get<std::string>();
                });
  }

  // The text of an overview has only the first few.
  void add_measurements(bool wants_values) {
    const size_t max_shown = wants_values || !inquiry_.tests.empty() ? SIZE_MAX : 20;
    Facts& items = facts["measurements"] = Facts::array();
    std::string lines;
    size_t count = 0;
    for (const Series& series : questions_.series(span_)) {
      const bool is_asked_for = !wants_values || is_named_by(inquiry_.measurement, series.name) ||
                                is_named_by(inquiry_.measurement, series.subject.test);
      if (!is_asked_for || !wants(series.subject) || (++count > max_shown && !inquiry_.wants_json)) continue;
      const std::vector<Point> points = questions_.trend(series, span_);
      if (count <= max_shown) lines += movement(series, points);
      Facts& item = items.emplace_back(facts_of(series.subject));
      item.update({{"name", series.name}, {"unit", series.unit}});
      for (const Point& point : points) {
        const Run& run = questions_.run(point.run);
        if (wants_values)
          lines += fmt::format("    {}: {}\n", run.description(), point.description(series.unit));
        if (!inquiry_.wants_json) continue;
        item["values"]
            .emplace_back(facts_of(run))
            .update({{"mean", point.mean},
                     {"least", point.least},
                     {"most", point.most},
                     {"low", point.low.value_or(NAN)},
                     {"high", point.high.value_or(NAN)}});
      }
    }
    if (count > max_shown)
      lines += fmt::format("  and {} more; --measurement '*' gives all\n", count - max_shown);
    text += fmt::format("measurements of {}:{}", lately_, lines.empty() ? " none\n" : '\n' + lines);
  }

  static std::string movement(const Series& series, const std::vector<Point>& points) {
    const double first = points.front().mean;
    const double last = points.back().mean;
    return fmt::format(
        "  {} {} on {}: {}{}{}\n", series.subject.test, series.name, series.subject.where(),
        first != last ? fmt::format("from {} to ", figure_text(first)) : "", figure_text(last, series.unit),
        first != last && first != 0 ? fmt::format(" ({:+.1f}%)", 100 * (last - first) / std::abs(first))
                                    : "");
  }

  const Inquiry& inquiry_;
  Database& database_;
  Questions questions_;
  std::string lately_;  // "the last 30 days"
  Span span_;
};

}  // namespace

Reply answer(const Inquiry& inquiry, Database& database) {
  // It sees one state of a run that goes on.
  database.execute("BEGIN");
  Answerer answerer(inquiry, database);
  return {std::move(answerer.text), inquiry.wants_json ? answerer.facts.dump() + '\n' : ""};
}

}  // namespace manx::history
