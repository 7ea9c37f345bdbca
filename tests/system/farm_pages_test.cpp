// A farm's pages, live and static, as Chromium shows them.
#include <arpa/inet.h>
#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>

#include "system/output_file.hpp"
#include "tests/support/browser.hpp"
#include "tests/support/farms.hpp"

using namespace tests;
namespace fs = std::filesystem;

namespace {

class Server {
 public:
  explicit Server(uint16_t wanted_port = 0)
      : process_({"sh", "-c", "exec \"$0\" farm serve out --port $1 > served-$1", runner_program(),
                  std::to_string(wanted_port)}) {
    const std::string file = fmt::format("served-{}", wanted_port);
    wait_until([&] { return file_text(file).ends_with("/\n"); });
    const std::string said = file_text(file);
    port = static_cast<uint16_t>(std::stoi(said.substr(said.rfind(':') + 1)));
  }

  [[nodiscard]] std::string ask(const std::string& request, const std::string& host = "localhost") const {
    const manx::Descriptor link(socket(AF_INET, SOCK_STREAM, 0));
    const sockaddr_in address{
        .sin_family = AF_INET, .sin_port = htons(port), .sin_addr = {htonl(INADDR_LOOPBACK)}};
    REQUIRE_EQ(connect(link.get(), reinterpret_cast<const sockaddr*>(&address), sizeof address), 0);
    manx::write_all(link.get(), fmt::format("{} HTTP/1.1\r\nHost: {}:{}\r\nConnection: close\r\n\r\n",
                                            request, host, port));
    std::string answer;
    std::array<char, 4096> block{};
    for (ssize_t count = 0; (count = read(link.get(), block.data(), block.size())) > 0;)
      answer.append(block.data(), count);
    return answer;
  }

  [[nodiscard]] std::string address(const std::string& page = "") const {
    return fmt::format("http://127.0.0.1:{}/{}", port, page);
  }

  Outcome stop() {
    process_.signal(SIGINT);
    return process_.wait();
  }

  uint16_t port = 0;

 private:
  Command process_;
};

Words moody_and_steady() {
  write_file("limits.toml", "[pc.'moody.measures']\nlatency = { min = 1, max = 40 }\n");
  return write_farm("limits = 'limits.toml'\n" + farm_build("moody", "pc", farm_image("moody", "pc")) +
                    farm_build("steady", "other", farm_image("steady", "pc")) +
                    "[[build]]\nname = '<script>'\nplatform = 'pc'\ncommand = 'test ! -e slow || { echo "
                    "\"<img src=x>\"; false; }'\n" +
                    farm_board("pc-a", "pc") + farm_board("<b>", "other"));
}

// Every link of every page, from the front page on.
void check_links(const Path& page, std::vector<Path>& seen) {
  seen.push_back(page);
  const std::string text = file_text(page);
  for (size_t at = 0; (at = text.find("<a ", at)) != std::string::npos;) {
    at = text.find("href=\"", at) + 6;
    if (text[at] == '#') continue;
    const Path target =
        (page.parent_path() / text.substr(at, text.find_first_of("#\"", at) - at)).lexically_normal();
    if (!fs::is_regular_file(target)) CHECK_EQ(target.string(), "a file");
    if (target.extension() == ".html" && std::ranges::count(seen, target) == 0) check_links(target, seen);
  }
}

std::string page_of_test(const std::string& name) {
  return fmt::format("tests/{}.html", ask_history("SELECT id FROM tests WHERE name = '" + name + "'"));
}

// The page may not be loaded again meanwhile, which would end the script.
void await_text(Browser& browser, const std::string& selector, const std::string& text) {
  const Words said = browser.run(fmt::format(R"js(
    const text = () => document.querySelector("{}")?.textContent.replace(/\s+/g, " ") ?? "";
    for (let tries = 0; tries < 600 && !text().includes("{}"); ++tries) await new Promise(go => setTimeout(go, 50));
    say(text() + ".");)js",
                                             selector, text));
  REQUIRE(has(said.at(0), text));
}

}  // namespace

TEST(farm_pages, show_a_night_as_it_goes_and_outlast_their_server, "@browser") {
  const Scratch scratch;
  const Words words = moody_and_steady();
  fs::create_directory("out");
  Server server;
  Browser browser;
  browser.open(server.address());
  await_text(browser, "h1", "has not run yet");
  for (const char* file : {"wait", "slow"}) write_file(file, "");
  Command farm(words);
  for (const char* text : {"3 of 4 tested", "6 passed", "is broken"}) await_text(browser, ".matrix", text);
  await_text(browser, ".matrix td.green", "passed");
  CHECK_EQ(
      browser.value(R"js([...document.querySelectorAll(".matrix tr")].map(row => [...row.cells].map(cell => {
    const link = cell.querySelector("a"), levels = getComputedStyle(cell).backgroundColor.match(/\d+/g).map(Number);
    return link ? ["red", "green", "blue"][levels.indexOf(Math.max(...levels))] + " " + link.textContent : cell.textContent;
  }).join("|")).join(" / ") + " " + document.querySelectorAll("main script, main b, img").length)js"),
      "Build|pc|other / moody|blue in progress| / steady||green passed / <script>|red failed| 0");

  // A failure's link, followed during the run.
  browser.open(browser.value(R"(document.querySelector(".failures a[href*='#r']").href)"));
  browser.resize(800, 300);
  // The page scrolls to its target over its first few frames.
  browser.run(
      R"js(const settle = async () => { for (let frame = 0; frame < 6; ++frame) await new Promise(requestAnimationFrame); };
                   await settle();
                   provenance.open = true; document.querySelector(":target a").focus(); scrollBy(0, 30);
                   await settle();
                   window.place = document.querySelector(":target").getBoundingClientRect().top;)js");
  await_text(browser, "h1", "in progress");
  CHECK_EQ(server.stop().status, 130);
  await_text(browser, "#notice", "cannot be reached");
  await_text(browser, ":target", "moody.measures");
  fs::remove("wait");
  CHECK_EQ(farm.wait().status, 1);
  const Server again(server.port);
  await_text(browser, "h1", "failed");
  CHECK_EQ(
      browser.value(R"js([notice.hidden, provenance.open, document.activeElement.textContent, scrollY > 0,
      Math.abs(document.querySelector(":target").getBoundingClientRect().top - place) < 2, document.title])js"
                    ".join()"),
      "true,true,moody.measures,true,true,Manx: moody for pc, failed");

  // A chart gains the next run's point.
  browser.open(again.address(page_of_test("moody.measures")));
  write_file("wait", "");
  Command killed(words);
  await_text(browser, "tbody", "run 2");
  CHECK_EQ(browser.value(R"(Chart.getChart(document.querySelector("canvas")).data.labels.length)"), "2");
  browser.open(again.address());
  killed.signal(SIGKILL);
  killed.wait();
  await_text(browser, ".matrix", "failed, and cut short");

  fs::rename("out/history.db", "history.db");
  write_file("out/history.db", std::string(200, 'x'));
  browser.open(again.address());
  await_text(browser, "h1", "cannot be read");
  fs::rename("history.db", "out/history.db");
  await_text(browser, "h1", "Run 2: cut short");
}

TEST(farm_pages, keep_an_open_file_true_until_the_run_is_published, "@browser") {
  const Scratch scratch;
  const std::string build = farm_build("moody", "pc", farm_image("moody", "pc")) + farm_board("pc-a", "pc");
  must_run(write_farm(build));
  Browser browser;
  browser.open("out/index.html");
  write_file("wait", "");
  Command farm(write_farm("publish = 'until test -e late; do sleep 0.05; done; false'\n" + build));
  await_text(browser, "h1", "Run 2: in progress");
  fs::remove("wait");
  await_text(browser, "h1 + p", "still to be made and published");
  write_file("late", "");
  await_text(browser, "h1", "Run 2: rig trouble");
  await_text(browser, "#problems", "the publish command failed");
  CHECK_EQ(farm.wait().status, 3);
  CHECK_EQ(run(write_farm("iteration = 2\n" + build)).status, 2);
  await_text(browser, "h1", "could not run");

  browser.open("out/runs/2/build-1.html");
  browser.run(R"(choose("text", "@REQ-101"); document.forms[0].text.focus();)");
  write_file("out/runs/2/build-1.html.js", file_text("out/runs/1/build-1.html.js"));
  write_file("out/news.js", R"(manxReceive({stamp: "old", is_under_way: true, time: 0}))");
  await_text(browser, "#notice", "it was cut short");
  await_text(browser, "h1 + p", "Run 1");
  CHECK_EQ(browser.value(R"(document.activeElement.value + " " + document.forms[0].count.value.slice(0, 6))"),
           "@REQ-101 1 of 4");
}

TEST(farm_pages, show_no_old_value_or_verdict_as_the_latest) {
  const Scratch scratch;
  write_file("limits.toml", "[pc.'*.measures']\nlatency = { max = 40, unit = 'us' }\n");
  const auto night_with = [](const std::string& file, const char* image = "moody") {
    write_file(file, "");
    run(write_farm(
        fmt::format("limits = 'limits.toml'\n[[build]]\nname = 'a'\nplatform = 'pc'\nimages = 'image'\n"
                    "command = 'test ! -e typo && cp \"{}\" image'\n{}",
                    farm_image(image, "pc"), farm_board("pc-a", "pc"))));
    fs::remove(file);
    const std::string page = file_text("out/trends.html");
    const size_t cell = page.find("<td>latency</td>") + 16;
    return page.substr(cell, page.find("</td>", cell) - cell);
  };
  CHECK_EQ(night_with("fine"), R"(<td class="pass">within the limits)");
  for (const char* fault : {"nan", "abort"})
    CHECK_EQ(night_with(fault), R"(<td class="red">the test failed, and gave no value on pc)");
  const std::string page = "out/" + page_of_test("moody.measures");
  CHECK(has(file_text(page), "with no value after run 1"));
  CHECK_EQ(night_with("ms"), R"(<td class="red">the test failed on pc)");
  CHECK_EQ(ask_history("SELECT unit, count(high) FROM measurements JOIN series ON id = series GROUP BY 1"),
           "ms 0; us 1");
  CHECK_EQ(night_with("fine"), R"(<td class="pass">within the limits)");
  CHECK_EQ(night_with("typo"), R"(<td class="amber">the test has no verdict on pc)");
  CHECK(has(file_text(page), R"(<td class="not-run">not-run)") && has(file_text(page), "its build failed"));
  CHECK_EQ(night_with("slow"), R"(<td class="red">outside the limits on pc)");
  CHECK_EQ(night_with("fine", "steady"), R"(<td class="dim">no longer run)");
  CHECK(has(file_text(page), R"(<td class="dim">removed)") && !manx::contains(file_text(page), "It fails"));
}

TEST(farm_pages, lead_to_failures_logs_and_trends_with_their_limits, "@browser") {
  const Scratch scratch;
  const Words words = moody_and_steady();
  must_run(words + Words{"--property", "commit=good"});
  for (const char* file : {"slow", "fail"}) write_file(file, "");
  for (const char* commit : {"commit=bad", "commit=worse"})
    CHECK_EQ(run(words + Words{"--property", commit}).status, 1);
  std::vector<Path> seen;
  check_links("out/index.html", seen);
  CHECK_EQ(seen.size(), 17);
  CHECK(has(file_text("out/runs/2/build-3.html"), "| &lt;img src=x&gt;"));
  CHECK(has(file_text("out/runs/3/build-3.html"), "It fails since commit bad (run 2"));
  Browser browser;
  browser.open("out/index.html");
  browser.resize(390);
  CHECK(browser.is_on_first_screen("h1, .failures li"));
  CHECK_EQ(browser.value(R"js([...document.querySelectorAll(".failures li")].map(item =>
      item.querySelectorAll("a").length + " " + item.textContent.includes("since commit bad (run 2")).join())js"),
           "2 true,2 true,2 true");
  browser.open("out/" + page_of_test("moody.measures"));
  CHECK_EQ(
      browser.value(
          R"js(Chart.getChart(document.querySelector("canvas")).data.datasets.map(set => `${set.label} ${set.data} ${set.fill ?? set.pointStyle}`).join("; "))js"),
      "latency 10,50,50 circle,triangle,triangle; low limit 1,1,1 false; high limit 40,40,40 -1");
}

TEST(farm_pages, fit_a_phone_and_a_sheet_of_paper_with_large_and_awkward_data, "@browser") {
  const Scratch scratch;
  const std::string test =
      "awkward.has_a_name_that_goes_on_and_on_without_one_place_where_a_line_could_break";
  std::string list = "awkward.is_tagged\n";
  for (int number = -8; number < 30; ++number) list += fmt::format("{} {}\n", test, number);
  write_file("all.tests", list);
  std::string text = R"([[build]]
name = 'a-toolchain-whose-name-has-no-end-and-whose-output-is-in-colour'
platform = 'platform0'
command = 'printf "x.c:1: \033[01;31m\033[Kerror:\033[m\033[K %0900d\n" 1; false'
)";
  for (int platform = 0; platform < 12; ++platform) {
    const std::string name = fmt::format("platform{}", platform);
    text += fmt::format("[[build]]\nname = 'all'\nplatform = '{}'\nlist = 'all.tests'\nimages = '{}'\n", name,
                        farm_image("awkward", "pc")) +
            farm_board(fmt::format("rack-in-the-cellar-shelf-{}-slot-with-a-long-name", platform), name,
                       platform == 10 ? "power_on = 'false'" : "");
  }
  CHECK_EQ(run(write_farm(text)).status, 1);
  CHECK(has(
      file_text(
          "out/runs/1/logs/a-toolchain-whose-name-has-no-end-and-whose-output-is-in-colour@platform0.txt"),
      "x.c:1: error: 0"));
  Browser browser;
  for (const std::string& page :
       {std::string("index.html"), std::string("runs/1/build-1.html"), std::string("trends.html"),
        page_of_test(test + "(1)"), std::string("runs/1/build-2.html")}) {
    browser.open("out/" + page);
    CHECK_EQ(browser.layout_faults(), "");
    CHECK(browser.is_on_first_screen("h1"));
    CHECK_EQ(
        browser.value(
            R"(document.querySelector("main").textContent.includes("x1b") + " " + document.images.length)"),
        "false 0");
  }
  CHECK_EQ(browser.run(R"js(for (const text of ["fail", "pass platform0", "@REQ-7", "platform1"]) {
    choose("text", text); say(parseInt(document.forms[0].count.value)); })js"),
           Words{"11", "28", "1", "0"});
  browser.open("out/index.html");
  CHECK(browser.is_on_first_screen("#troubles > ul > li, #problems"));
  CHECK_EQ(browser.value(R"(document.querySelector("#troubles summary").textContent)"), "and 120 more");
  const std::string printed = browser.printed();
  for (const char* part : {"platform11", "SHA-256", "faulty since"}) CHECK(has(printed, part));
}

TEST(farm_pages, are_served_only_to_this_machine_and_only_for_reading, "@quick") {
  const Scratch scratch;
  must_run(moody_and_steady());
  const Server server;
  CHECK(has(file_text("/proc/net/tcp"), fmt::format("0100007F:{:04X} 00000000:0000 0A", server.port)));
  const std::string console = server.ask("GET /runs/1/consoles/~3cb~3e.txt");
  CHECK(has(console, "text/plain") && has(console, "hello from <b>the board</b>"));
  CHECK(has(server.ask("GET /runs/1/build-2.html"), "latency = 32 us"));
  CHECK(has(server.ask("GET /index.html.js"), "Cross-Origin-Resource-Policy: same-origin"));
  fs::create_symlink(fs::absolute("farm.toml"), "out/runs/1/link.txt");
  for (const char* address :
       {"/../farm.toml", "/runs/1/link.txt", "/history.db", "/runs/9/index.html", "/tests/999.html"})
    CHECK(has(server.ask(std::string("GET ") + address), "HTTP/1.1 404"));
  CHECK(has(server.ask("DELETE /runs/1/junit.xml"), "HTTP/1.1 405"));
  CHECK(has(server.ask("GET /", "other.example"), "HTTP/1.1 403"));
  CHECK_EQ(call_manx({"farm", "serve", "out", "--port", std::to_string(server.port)}).status, 3);
}
