#include "tools/pages/page.hpp"

#include "page/shell.hpp"
#include "support/ci_log.hpp"
#include "support/text.hpp"
#include "system/output_file.hpp"
#include "tools/pages/chart_script.hpp"

namespace manx::pages {

std::string page_text(const Page& page) {
  const bool has_chart = contains(page.body.markup, "<canvas data-chart=");
  const bool loads_library = has_chart && !page.chart_library_address.empty();
  std::string text = page_head({page.title, page.style, loads_library || page.is_live, page.is_live});
  // The body may be tens of megabytes, so it is copied only once.
  text.reserve(text.size() + page.body.markup.size() + page.script.size() + (size_t{1} << 20));
  defuse_commands(text.append("<body>\n").append(page.body.markup), Escape::xml);
  if (loads_library) text += "\n<script src=\"" + escape(page.chart_library_address).markup + "\"></script>";
  if (has_chart || !page.script.empty()) {
    text += "\n<script>";
    if (has_chart) text.append(loads_library ? "" : chart_library()).append(chart_script);
    text += page.script + "</script>";
  }
  text += "\n</body>\n</html>\n";
  return text;
}

void write_page(const std::string& path, const Page& page) { write_whole_file(path, page_text(page)); }

}  // namespace manx::pages
