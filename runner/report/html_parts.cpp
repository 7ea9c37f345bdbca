#include "report/html_parts.hpp"

#include <utility>

#include "report/result_text.hpp"
#include "support/text.hpp"

namespace manx {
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

}  // namespace manx
