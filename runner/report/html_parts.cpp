#include "report/html_parts.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

#include "report/result_text.hpp"
#include "support/text.hpp"

namespace manx {
namespace {

std::string caption_of(const Result& result) {
  std::string text = headline(result);
  // The details hold all of a long message.
  constexpr size_t max_caption_bytes = 300;
  if (text.size() > max_caption_bytes) text = abridge(text);
  const Failure* failure = main_failure(result);
  if (failure == nullptr) return text.empty() ? std::string(name_of(result.verdict)) : text;
  if (!failure->file.empty()) text = fmt::format("{}:{}: {}", file_name(failure->file), failure->line, text);
  if (failure->actual && failure->expected) {
    text += fmt::format(": actual {}, expected {}", abridge(on_one_line(*failure->actual)),
                        abridge(on_one_line(*failure->expected)));
  }
  if (result.failures.size() > 1) text += fmt::format(" (and {} more)", result.failures.size() - 1);
  return text;
}

}  // namespace

pages::Html provenance_html(const RunStart& start) {
  constexpr std::string_view form = R"html({{#version}}<p>Tested with Manx {{version}}.</p>{{/version}}
{{#images}}<h3>{{path}} <small>on {{board}}</small></h3>
<dl>{{#sha256}}<dt>SHA-256</dt><dd class="code">{{sha256}}</dd>{{/sha256}}
{{#compiler}}<dt>Compiler</dt><dd>{{compiler}}</dd>{{/compiler}}
{{#emulator}}<dt>Emulator</dt><dd>{{emulator}}</dd>{{/emulator}}
{{#probe}}<dt>Probe</dt><dd>{{probe}}</dd>{{/probe}}</dl>
{{/images}})html";
  pages::Rows images;
  for (const ImageInfo& image : start.images) {
    images.push_back({{"path", image.path}, {"board", image.board}});
    for (const auto& [name, part] : provenance_parts)
      images.back().emplace_back(name, image.provenance.*part);
  }
  return pages::render(form, {{"version", start.manx_version}, {"images", std::move(images)}});
}

pages::Html run_html(const RunStart& start, double seconds, const std::vector<Problem>& problems) {
  constexpr std::string_view form =
      R"html(<p class="dim">Run of {{time}}, {{duration}}{{#facts}} &middot; {{key}}: {{value}}{{/facts}}</p>
<details><summary>Images and tools</summary>{{provenance}}</details>
{{#problems}}<pre class="problem" style="max-height: 7rem">{{problems}}</pre>{{/problems}})html";
  pages::Rows facts;
  for (const auto& [key, value] : start.properties) facts.push_back({{"key", key}, {"value", value}});
  if (start.seed) facts.push_back({{"key", "seed"}, {"value", *start.seed}});
  std::string troubles;
  for (const Problem& problem : problems) troubles += indent(problem_text(problem, start.images), "");
  return pages::render(form, {{"time", pages::time_html(start.time)},
                              {"duration", pages::duration_text(seconds)},
                              {"facts", std::move(facts)},
                              {"provenance", provenance_html(start)},
                              {"problems", pages::log_text(troubles)}});
}

pages::Choice platform_choice(const std::vector<std::string>& platforms) {
  pages::Choice choice{"platform", "All platforms"};
  for (const std::string& platform : platforms) choice.options.emplace_back(platform, platform);
  return choice;
}

void add_verdict_cells(const std::vector<std::optional<Verdict>>& cells, std::string& page) {
  for (const std::optional<Verdict>& cell : cells) {
    const std::string_view name = cell ? name_of(*cell) : "";
    page.append("<td class=\"").append(name).append("\">").append(name).append("</td>");
  }
}

pages::Html captions_html(const Matrix& matrix, const Matrix::Row& row) {
  std::vector<std::pair<std::string, std::vector<std::string>>> captions;  // each with its platforms
  for (const Result* result : row.results) {
    const bool is_told = blames_test(row.worst) ? blames_test(result->verdict)
                         : row.went_wrong()     ? is_unproved(result->verdict)
                                                : result->verdict == Verdict::skip;
    if (!is_told) continue;
    const std::string text = caption_of(*result);
    auto found = std::ranges::find_if(captions, [&](const auto& caption) { return caption.first == text; });
    if (found == captions.end()) found = captions.insert(found, {text, {}});
    std::string platform = matrix.columns[matrix.column_of_image[result->image]];
    if (!result->physical_board.empty()) platform += fmt::format(" ({})", result->physical_board);
    if (std::ranges::count(found->second, platform) == 0) found->second.push_back(std::move(platform));
  }
  constexpr size_t max_captions = 4;
  pages::Html html;
  for (size_t index = 0; index < std::min(captions.size(), max_captions); ++index) {
    const auto& [text, platforms] = captions[index];
    html.markup += fmt::format("{}<strong>{}</strong> {}", index == 0 ? "" : "<br>",
                               pages::escape(fmt::format("{}", fmt::join(platforms, ", "))).markup,
                               pages::escape(text).markup);
  }
  if (captions.size() > max_captions)
    html.markup += fmt::format("<br>and {} more", captions.size() - max_captions);
  return html;
}

}  // namespace manx
