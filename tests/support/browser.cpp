#include "tests/support/browser.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <nlohmann/json.hpp>

namespace tests {
namespace {

constexpr const char* script_helpers = R"js(
const said = [], say = text => said.push(String(text));
const nextFrame = () => new Promise(done => requestAnimationFrame(() => setTimeout(done)));
function choose(name, value) {
  document.forms[0][name].value = value;
  document.forms[0][name].dispatchEvent(new Event("input", {bubbles: true}));
})js";

constexpr const char* layout_script = R"js(
const closed = [...document.querySelectorAll("details:not([open])")].slice(0, 200);
for (const section of closed) section.open = true;
await nextFrame();
await nextFrame();
const fault = text => say(`at ${innerWidth} px, ${text}`);
const name = it => `<${it.localName} class="${it.getAttribute("class") ?? ""}"> ${it.textContent.slice(0, 40)}`;
const root = document.documentElement, some = selector => [...document.querySelectorAll(selector)].slice(0, 2000);
if (root.scrollWidth > root.clientWidth) {
  const wide = some("body *:not(table *, .diagram *)").find(it => it.getBoundingClientRect().right > root.clientWidth);
  fault(`the page is ${root.scrollWidth} px wide${wide ? ", because of " + name(wide) : ""}`);
}
const spilt = some("pre, p, summary, td, th, li, dd").find(it => it.clientWidth && it.scrollWidth > it.clientWidth + 1);
if (spilt) fault(`text does not wrap in ${name(spilt)}`);
const tiny = some(".diagram text").find(it => it.checkVisibility() &&
                                              parseFloat(getComputedStyle(it).fontSize) * it.getScreenCTM().a < 9);
if (tiny) fault(`a diagram has text under 9 px: ${tiny.textContent}`);
for (const chart of Object.values(window.Chart?.instances ?? {})) {
  const labels = chart.scales.x._computeLabelItems(chart.chartArea);
  chart.ctx.font = labels[0]?.font.string;
  const width = item => item.rotation ? item.font.size / Math.abs(Math.sin(item.rotation)) : chart.ctx.measureText(item.label).width;
  const clash = labels.find((item, at) => at > 0 &&
      item.translation[0] - labels[at - 1].translation[0] < (width(item) + width(labels[at - 1])) / 2);
  if (clash) fault(`the label ${clash.label} of a chart overlaps the one before`);
}
for (const section of closed) section.open = false;)js";

void write_base64(const Path& file, const std::string& text) {
  must_run({"sh", "-c", R"(base64 -d "$0.64" >"$0" && rm "$0.64")",
            Path(write_file(file.string() + ".64", text)).replace_extension()});
}

}  // namespace

// The DevTools protocol, on the descriptors 3 and 4: JSON messages, each ended by a zero.
class Browser::Connection {
 public:
  using Json = nlohmann::json;

  Connection() {
    Words words{"chromium",
                "--headless",
                "--disable-gpu",
                "--disable-quic",
                "--no-first-run",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-extensions",
                "--disable-sync",
                "--hide-scrollbars",
                "--remote-debugging-pipe",
                "--no-startup-window",
                "--user-data-dir=" + std::filesystem::absolute("profile").string()};
    if (geteuid() == 0) words.emplace_back("--no-sandbox");
    int ends[2];
    REQUIRE_EQ(socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends), 0);
    socket_ = manx::Descriptor(ends[0]);
    id_ = fork();
    if (id_ == 0) {
      const int end = fcntl(ends[1], F_DUPFD_CLOEXEC, 10);
      const int nothing = ::open("/dev/null", O_WRONLY);
      for (const int output : {1, 2}) dup2(nothing, output);
      for (const int pipe : {3, 4}) dup2(end, pipe);
      exec_child(words);
    }
    close(ends[1]);
    const Json target = call("Target.createTarget", {{"url", "about:blank"}});
    session_ =
        call("Target.attachToTarget", {{"targetId", target["targetId"]}, {"flatten", true}})["sessionId"];
    call("Page.enable");
    call("Runtime.enable");
  }

  Connection(const Connection&) = delete;

  // Chromium ends when its pipe does.
  ~Connection() {
    shutdown(socket_.get(), SHUT_RDWR);
    waitpid(id_, nullptr, 0);
  }

  Json call(const std::string& method, const Json& parameters = Json::object()) {
    Json request{{"id", ++calls_}, {"method", method}, {"params", parameters}};
    if (!session_.empty()) request["sessionId"] = session_;
    const std::string text = request.dump() + '\0';
    REQUIRE_EQ(send(socket_.get(), text.data(), text.size(), MSG_NOSIGNAL),
               static_cast<ssize_t>(text.size()));
    Json reply = receive();
    while (reply.value("id", 0) != calls_) reply = receive();
    REQUIRE_EQ(reply.value("error", Json()).dump(), "null");
    REQUIRE_EQ(reply["result"].value("exceptionDetails", Json()).dump(), "null");
    return reply["result"];
  }

  void navigate(const std::string& method, const Json& parameters) {
    has_arrived_ = false;
    REQUIRE_EQ(call(method, parameters).value("errorText", ""), "");
    while (!has_arrived_) receive();
  }

 private:
  Json receive() {
    size_t searched = 0;
    while (unread_.find('\0', searched) == std::string::npos) {
      searched = unread_.size();
      pollfd ready{socket_.get(), POLLIN, 0};
      REQUIRE_EQ(poll(&ready, 1, 300'000), 1);
      char bytes[65536];
      const ssize_t count = read(socket_.get(), bytes, sizeof bytes);
      REQUIRE_GT(count, 0);
      unread_.append(bytes, static_cast<size_t>(count));
    }
    Json message = Json::parse(unread_.c_str());
    unread_.erase(0, unread_.find('\0') + 1);
    const std::string event = message.value("method", "");
    if (event == "Runtime.exceptionThrown") REQUIRE_EQ(message["params"].dump(), "no exception in the page");
    has_arrived_ |=
        event == "Page.loadEventFired" || event == "Page.navigatedWithinDocument" ||
        (event == "Page.frameNavigated" && message["params"]["type"] == "BackForwardCacheRestore");
    return message;
  }

  manx::Descriptor socket_;
  pid_t id_ = 0;
  std::string session_;
  std::string unread_;
  int calls_ = 0;
  bool has_arrived_ = false;
};

Browser::Browser() : connection_(std::make_unique<Connection>()) {
  resize(1280);
  use_dark_mode(false);
}

Browser::~Browser() = default;

void Browser::open(const std::string& page) {
  const std::string address =
      page.starts_with("http://") ? page : "file://" + std::filesystem::absolute(page).string();
  connection_->navigate("Page.navigate", {{"url", address}});
  run("await nextFrame();");
}

void Browser::back() {
  const nlohmann::json history = connection_->call("Page.getNavigationHistory");
  const nlohmann::json& entry = history["entries"].at(history["currentIndex"].get<size_t>() - 1);
  connection_->navigate("Page.navigateToHistoryEntry", {{"entryId", entry["id"]}});
  run("await nextFrame();");
}

Words Browser::run(const std::string& script) {
  const std::string whole =
      fmt::format("(async () => {{{}\n{{{}\n}}\nreturn said;}})()", script_helpers, script);
  const nlohmann::json reply = connection_->call(
      "Runtime.evaluate", {{"expression", whole}, {"awaitPromise", true}, {"returnByValue", true}});
  return reply["result"]["value"].get<Words>();
}

std::string Browser::value(const std::string& expression) { return run("say(" + expression + ");").at(0); }

void Browser::resize(int width, int height) {
  width_ = width;
  height_ = height;
  connection_->call("Emulation.setDeviceMetricsOverride",
                    {{"width", width}, {"height", height}, {"deviceScaleFactor", 1}, {"mobile", false}});
}

void Browser::use_dark_mode(bool is_dark) {
  const nlohmann::json feature{{"name", "prefers-color-scheme"}, {"value", is_dark ? "dark" : "light"}};
  connection_->call("Emulation.setEmulatedMedia", {{"features", nlohmann::json::array({feature})}});
}

std::string Browser::layout_faults() {
  const int width = width_;
  std::string faults;
  for (const int tried : {390, 1280}) {
    resize(tried, height_);
    for (const std::string& fault : run(layout_script)) faults += fault + '\n';
  }
  resize(width, height_);
  return faults;
}

bool Browser::is_on_first_screen(const std::string& selector) {
  constexpr const char* check = R"js(
    say(found.length > 0 && found.every(it => {
      const box = it.getBoundingClientRect();
      return it.checkVisibility() && box.bottom + scrollY <= innerHeight && box.right <= innerWidth;
    }));)js";
  return run(fmt::format("const found = [...document.querySelectorAll({})];{}",
                         nlohmann::json(selector).dump(), check)) == Words{"true"};
}

Words Browser::printed_sheets() {
  const nlohmann::json a4{{"paperWidth", 8.27}, {"paperHeight", 11.69}, {"preferCSSPageSize", true}};
  write_base64("printed.pdf", connection_->call("Page.printToPDF", a4)["data"]);
  const std::string text = must_run({"pdftotext", "-q", "-raw", "printed.pdf", "-"});
  Words sheets;
  for (const std::string_view sheet : manx::split(text, "\f")) sheets.push_back(squeeze(sheet));
  return sheets;
}

std::string Browser::printed() {
  std::string text;
  for (const std::string& sheet : printed_sheets()) text += sheet + ' ';
  return text;
}

void Browser::save_screenshot(const Path& png) {
  run("await nextFrame(); await nextFrame();");
  write_base64(png, connection_->call("Page.captureScreenshot")["data"]);
}

Words in_chromium(const Path& page, const std::string& script, const std::string& address_end) {
  Browser browser;
  browser.open(page.string() + address_end);
  return browser.run(script);
}

}  // namespace tests
