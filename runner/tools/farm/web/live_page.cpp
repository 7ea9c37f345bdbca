#include "tools/farm/web/live_page.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "report/result_text.hpp"
#include "support/text.hpp"
#include "system/output_file.hpp"
#include "tools/farm/web/live_script.hpp"

namespace manx::farm {
namespace {

constexpr std::string_view farm_style = R"css(
#notice { position: sticky; top: 0; z-index: 1; margin: 0 0 .6rem; }
footer { margin-top: 1.5rem; }
.matrix td { min-width: 8rem; border: 3px solid var(--page); }
.matrix td a { color: inherit; font-weight: 600; }
.matrix td small, .code small { display: block; }
.matrix td small a { font-weight: 400; }
.matrix tbody th { min-width: 8em; vertical-align: middle; }
#board-table td:nth-child(2) { min-width: 7em; }
.matrix td:empty { background: var(--panel); }
pre.problem { max-height: 9rem; }
@media screen { .detail > td > * { max-width: calc(100vw - 4.5rem); } }
.strip { min-width: 10em; }
.strip span { display: inline-block; width: 1.25em; margin: 0 1px 1px 0; text-align: center; font-size: 12px;
  background: var(--panel); }
.strip .pass { background: var(--green-wash); }
.strip :is(.fail, .fault, .timeout, .flaky) { background: var(--red-wash); }
.strip :is(.error, .not-run) { background: var(--amber-wash); }
)css";

pages::Html dated_body(const PageContent& content) {
  return {fmt::format(R"({}<footer class="dim">As of {}. All times are UTC.</footer>)", content.body.markup,
                      pages::time_html(std::chrono::system_clock::now()).markup)};
}

// In ASCII, since a script has no header that names its encoding.
std::string receiving(const nlohmann::json& value) {
  return fmt::format("manxReceive({});\n",
                     value.dump(-1, ' ', true, nlohmann::json::error_handler_t::replace));
}

}  // namespace

std::string root_of(std::string_view address) {
  std::string root;
  for (auto depth = std::ranges::count(address, '/'); depth > 0; --depth) root += "../";
  return root;
}

std::string whole_page(const PageContent& content, std::string_view address, const std::string& stamp) {
  constexpr std::string_view frame = R"html(<p id="notice" class="problem" role="status" hidden></p>
<nav><a href="{{root}}index.html">Latest run</a> <a href="{{root}}trends.html">Trends and flaky tests</a></nav>
<main data-stamp="{{stamp}}" data-news="{{root}}{{news}}" data-update="./{{name}}{{suffix}}">{{body}}</main>)html";
  const std::string root = root_of(address);
  return pages::page_text({.title = "Manx: " + content.title,
                           .body = pages::render(frame, {{"root", root},
                                                         {"stamp", stamp},
                                                         {"news", news_file},
                                                         {"name", file_name(address)},
                                                         {"suffix", update_suffix},
                                                         {"body", dated_body(content)}}),
                           .style = std::string(farm_style),
                           .script = std::string(live_script),
                           .chart_library_address = root + chart_file,
                           .is_live = true});
}

std::string update_script(const PageContent& content) {
  return receiving({{"title", "Manx: " + printable(content.title)}, {"body", dated_body(content).markup}});
}

std::string news_script(const std::string& stamp, bool is_under_way) {
  return receiving({{"stamp", stamp},
                    {"is_under_way", is_under_way},
                    {"time", std::chrono::system_clock::to_time_t(std::chrono::system_clock::now())}});
}

void write_live_page(const std::string& out, const std::string& address, const PageContent& content,
                     const std::string& stamp) {
  write_whole_file(out + address + update_suffix, update_script(content));
  write_whole_file(out + address, whole_page(content, address, stamp));
}

}  // namespace manx::farm
