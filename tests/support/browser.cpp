#include "tests/support/browser.hpp"

#include <fmt/format.h>
#include <unistd.h>

namespace tests {

Words in_chromium(const Path& page, const std::string& script, const std::string& address_end) {
  constexpr const char* helpers = R"js(
const said = [], say = text => said.push(text);
function choose(name, value) {
  document.forms[0][name].value = value;
  document.forms[0][name].dispatchEvent(new Event("input", {bubbles: true}));
})js";
  const Path driven = std::filesystem::absolute(page).replace_filename("driven.html");
  write_file(
      driven,
      fmt::format("{}<script>{{{}\n{}\ndocument.body.textContent = `[[${{said.join('\\n')}}]]`;}}</script>",
                  file_text(page), helpers, script));
  Words browser{"chromium",
                "--headless",
                "--disable-gpu",
                "--disable-quic",
                "--no-first-run",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync",
                "--user-data-dir=" + std::filesystem::absolute("profile").string(),
                "--dump-dom"};
  if (geteuid() == 0) browser.emplace_back("--no-sandbox");
  const std::string dom = must_run(browser + Words{"file://" + driven.string() + address_end});
  const size_t begin = dom.find(">[[");
  REQUIRE_NE(begin, std::string::npos);
  const auto lines =
      manx::split(std::string_view(dom).substr(begin + 3, dom.find("]]<", begin) - begin - 3), "\n");
  return {lines.begin(), lines.end()};
}

}  // namespace tests
