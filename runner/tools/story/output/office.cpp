#include "tools/story/output/office.hpp"

#include <b64/encode.h>
#include <fmt/format.h>
#include <re2/re2.h>

#include <algorithm>
#include <sstream>

#include "support/error.hpp"
#include "system/helper_program.hpp"
#include "system/interruption.hpp"
#include "system/notices.hpp"
#include "system/output_file.hpp"
#include "tools/story/output/diagrams.hpp"

namespace manx::story {
namespace {

constexpr const char* print_template = R"html(<!DOCTYPE html>
<html><head><meta charset="utf-8"><title>{{title}}</title><style>
@page { margin: 2cm }
body, p, td, th, li, h1, h2, h3, h4, h5 { font-family: sans-serif }
p, td, th, li, h5 { font-size: 10pt }
p { margin-bottom: 4pt }
</style></head><body>{{body}}</body></html>)html";

// LibreOffice reads no inline SVG, and would only link to a file.
pages::Html embedded_diagram(const std::string& dot) {
  const std::string svg = svg_of(dot);
  double width = 0;
  double height = 0;
  if (!RE2::PartialMatch(svg, R"(viewBox="\S+ \S+ ([\d.]+) ([\d.]+))", &width, &height))
    return {"<p>The diagram is too large to draw.</p>"};
  std::istringstream plain(svg);
  std::ostringstream encoded;
  base64::encoder().encode(plain, encoded);
  // From points to pixels, and within the page.
  const double scale = std::min({4.0 / 3, 620 / width, 850 / height});
  return {fmt::format(R"(<p><img width="{:.0f}" height="{:.0f}" src="data:image/svg+xml;base64,{}"></p>)",
                      width * scale, height * scale, encoded.str())};
}

std::string print_page(const Documentation& documentation) {
  pages::Html body = documentation_html(documentation, embedded_diagram);
  // LibreOffice takes no style sheet for a table.
  RE2::GlobalReplace(&body.markup, "<table ",
                     R"(<table border="1" cellspacing="0" cellpadding="3" width="95%" )");
  return pages::render(print_template, {{"title", documentation.title}, {"body", body}}).markup;
}

}  // namespace

OfficeConverter::OfficeConverter(const Documentation& documentation) : page_(print_page(documentation)) {
  handle_signals();
  write_whole_file(folder_.path() + "/stories.html", page_);
}

std::string OfficeConverter::convert_to(const std::string& format) const {
  const std::string& folder = folder_.path();
  notify(fmt::format("LibreOffice is making the {}\n", format));
  // With a profile of its own, it does not hand the job to a LibreOffice that the user has open.
  const HelperProgram office(
      {"soffice", "--headless", "--norestore", "--infilter=HTML (StarWriter)", "--convert-to", format,
       "--outdir", folder, folder + "/stories.html"},
      {.limit = std::chrono::minutes(30), .variables = {"HOME=" + folder, "XDG_CONFIG_HOME=" + folder}});
  std::string bytes = folder_.read("stories." + format);
  if (office.has_succeeded() && !bytes.empty()) return bytes;
  throw RigError(
      fmt::format("no {} was made: {}", format, office.complaint("soffice")),
      office.was_stopped() ? "" : "install LibreOffice Writer: apt install libreoffice-writer-nogui");
}

}  // namespace manx::story
