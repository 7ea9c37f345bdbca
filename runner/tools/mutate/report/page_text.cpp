// page_text.cpp: the findings as a page: the score, what got away, and each file with its mutants.
#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "support/shown_path.hpp"
#include "support/text.hpp"
#include "tools/mutate/report/findings.hpp"
#include "tools/pages/page.hpp"

namespace manx::mutate {
namespace {

constexpr size_t max_listed_survivors = 20;

constexpr std::string_view source_style = R"css(
.source { font: var(--fixed); tab-size: 4; }
.line { display: flex; }
.line > i { flex: 0 0 3.2em; padding-right: .7em; text-align: right; font-style: normal; color: var(--dim); user-select: none; }
.line > span { min-width: 0; white-space: pre-wrap; overflow-wrap: anywhere; }
.line.weak { background: var(--red-wash); }
.line.strong > i { background: var(--green-wash); }
.mutants { margin: 0 0 .3rem 3.9em; font-family: system-ui, sans-serif; overflow-wrap: anywhere; }
)css";

constexpr std::string_view body_template = R"html(
<h1 class="{{colour}}">{{heading}}</h1>
<p>{{count}}: {{tally}}.</p>
{{#has_survivors}}<ul class="failures">
{{#survivors}}<li><a href="#{{id}}">{{place}}</a> no test fails if {{change}}</li>
{{/survivors}}{{#more}}<li>and {{more}} more</li>{{/more}}</ul>{{/has_survivors}}
<table><thead><tr><th>File</th><th class="number">Score</th><th>Mutants</th></tr></thead><tbody>
{{#files}}<tr><td><a href="#{{id}}">{{name}}</a></td><td class="number">{{percent}}</td>
<td>{{file_tally}}{{#omission}} <span class="dim">({{omission}})</span>{{/omission}}</td></tr>
{{/files}}</tbody></table>
{{#files}}<h2 id="{{id}}">{{name}}</h2>
<div class="source">{{source}}</div>
{{/files}}
)html";

bool got_away(const Mutant& mutant) { return is_in_score(mutant.fate) && !is_detected(mutant.fate); }

std::string mutant_html(const Mutant& mutant, const SourceFile& file) {
  const char* colour = mutant.fate == Fate::survived ? "red"
                       : got_away(mutant)            ? "amber"
                       : is_detected(mutant.fate)    ? "green"
                                                     : "blue";
  return fmt::format(R"(<p><span class="{}">{}</span> {} <span class="dim">{}</span></p>)", colour,
                     name_of(mutant.fate), pages::escape(change_text(mutant, file)).markup,
                     pages::escape(mutant.reason).markup);
}

// A template for each line would be slow for a large file.
pages::Html source_html(const SourceFile& file, std::span<const Mutant> mutants, const std::string& id) {
  std::string html;
  for (int line = 1; line <= file.text.line_count() && !file.is_test_file; ++line) {
    std::string open;
    std::string folded;
    size_t folded_count = 0;
    bool has_kill = false;
    for (; !mutants.empty() && file.text.line_of(mutants[0].range.begin) <= line;
         mutants = mutants.subspan(1)) {
      (got_away(mutants[0]) ? open : folded) += mutant_html(mutants[0], file);
      if (!got_away(mutants[0])) ++folded_count;
      has_kill |= is_detected(mutants[0].fate);
    }
    html += fmt::format(R"(<div class="line{}" id="{}-{}"><i>{}</i><span>{}</span></div>)",
                        !open.empty() ? " weak"
                        : has_kill    ? " strong"
                                      : "",
                        id, line, line, pages::escape(file.text.line(line)).markup);
    if (!folded.empty()) {
      open += fmt::format("<details><summary>{} {}</summary>{}</details>", folded_count,
                          has_kill ? "dealt with" : "not counted", folded);
    }
    html += open.empty() ? "\n" : fmt::format("<div class=\"mutants\">{}</div>\n", open);
  }
  return {std::move(html)};
}

}  // namespace

std::string page_text(const Findings& findings) {
  pages::Rows files;
  pages::Rows survivors;
  size_t survivor_count = 0;
  for (const auto& [path, file] : findings.survey.files) {
    const std::span<const Mutant> mutants = mutants_of_file(findings.survey, path);
    if (mutants.empty() && omission_text(file).empty()) continue;
    const std::string id = fmt::format("file{}", files.size() + 1);
    for (const Mutant& mutant : mutants) {
      if (mutant.fate != Fate::survived || ++survivor_count > max_listed_survivors) continue;
      const int line = file.text.line_of(mutant.range.begin);
      survivors.push_back({{"id", fmt::format("{}-{}", id, line)},
                           {"place", fmt::format("{}:{}", shown_path(path), line)},
                           {"change", change_text(mutant, file)}});
    }
    const Score score(mutants);
    files.push_back({{"id", id},
                     {"name", shown_path(path)},
                     {"percent", score.percent()},
                     {"file_tally", score.tally()},
                     {"omission", omission_text(file)},
                     {"source", source_html(file, mutants, id)}});
  }
  const Score score(findings.survey.mutants);
  const bool is_met = score.counted() != 0 && !score.is_below(findings.required_percent.value_or(100));
  std::string heading = "mutation score: " + score.percent();
  if (findings.required_percent) heading += fmt::format(", and {}% is required", *findings.required_percent);
  const size_t more = survivor_count - survivors.size();
  return pages::page_text(
      {.title = "Manx: " + heading,
       .body = pages::render(body_template, {{"colour", is_met                      ? "green"
                                                        : findings.required_percent ? "red"
                                                                                    : "amber"},
                                             {"heading", heading},
                                             {"count", count_of(findings.survey.mutants.size(), "mutant")},
                                             {"tally", score.tally()},
                                             {"has_survivors", survivor_count != 0},
                                             {"survivors", std::move(survivors)},
                                             {"more", more != 0 ? std::to_string(more) : ""},
                                             {"files", std::move(files)}}),
       .style = std::string(source_style)});
}

}  // namespace manx::mutate
