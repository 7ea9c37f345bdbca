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

std::string dom_of(const std::string& address) {
  Words browser{"chromium",
                "--headless",
                "--disable-gpu",
                "--no-first-run",
                "--disable-background-networking",
                "--disable-component-update",
                "--user-data-dir=" + fs::absolute("profile").string(),
                "--dump-dom",
                address};
  if (geteuid() == 0) browser.emplace_back("--no-sandbox");
  return must_run(browser);
}

// What the expression gives in a static page.
std::string value_in(const Path& page, const std::string& expression) {
  return in_chromium(page, "say(" + expression + ");").at(0);
}

class Server {
 public:
  Server() : process_({"sh", "-c", "exec \"$0\" farm serve out --port 0 > served", runner_program()}) {
    wait_until([] { return file_text("served").ends_with("/\n"); });
    const std::string said = file_text("served");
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
    const Path target =
        (page.parent_path() / text.substr(at, text.find_first_of("#\"", at) - at)).lexically_normal();
    if (!fs::is_regular_file(target)) CHECK_EQ(target.string(), "a file");
    if (target.extension() == ".html" && std::ranges::count(seen, target) == 0) check_links(target, seen);
  }
}

}  // namespace

TEST(farm_pages, show_a_night_as_it_goes, "@browser") {
  const Scratch scratch;
  const Words words = moody_and_steady();
  fs::create_directory("out");
  Server server;
  CHECK(has(server.ask("GET /"), "has not run yet"));
  write_file("wait", "");
  write_file("slow", "");
  Command farm(words);
  wait_until([] {
    const std::string page = file_text("out/index.html");
    return manx::contains(page, "3 of 4 tested") && manx::contains(page, ">passed<") &&
           manx::contains(page, "is broken");
  });
  CHECK_EQ(value_in("out/index.html",
                    R"js([...document.querySelectorAll(".matrix tr")].map(row => [...row.cells].map(cell => {
    const link = cell.querySelector("a"), levels = getComputedStyle(cell).backgroundColor.match(/\d+/g).map(Number);
    return link ? ["red", "green", "blue"][levels.indexOf(Math.max(...levels))] + " " + link.textContent : cell.textContent;
  }).join("|")).join(" / ") + " " + document.querySelectorAll("table script, table b, img").length)js"),
           "Build|pc|other / moody|blue in progress| / steady||green passed / &lt;script&gt;|red failed| 0");
  CHECK(has(server.ask("GET /"), "http-equiv=\"refresh\""));
  farm.signal(SIGKILL);
  farm.wait();
  CHECK(has(server.ask("GET /"), "failed, and cut short"));
  // The library is there, and the page's policy lets it run.
  const std::string test = ask_history("SELECT id FROM tests WHERE name = 'moody.measures'");
  CHECK(has(dom_of(fmt::format("http://127.0.0.1:{}/tests/{}.html", server.port, test)),
            "box-sizing: border-box; height:"));
  CHECK_EQ(server.stop().status, 130);
}

TEST(farm_pages, lead_to_failures_logs_and_trends_with_their_limits, "@browser") {
  const Scratch scratch;
  const Words words = moody_and_steady();
  must_run(words + Words{"--property", "commit=good"});
  write_file("slow", "");
  CHECK_EQ(run(words + Words{"--property", "commit=bad"}).status, 1);
  std::vector<Path> seen;
  check_links("out/index.html", seen);
  CHECK_EQ(seen.size(), 12);
  CHECK(has(file_text("out/index.html"), "It fails since commit bad (run 2"));
  CHECK(has(file_text("out/runs/2/build-3.html"), "| &lt;img src=x&gt;"));
  CHECK_EQ(
      value_in(
          fmt::format("out/tests/{}.html", ask_history("SELECT id FROM tests WHERE name = 'moody.measures'")),
          R"js(Chart.getChart(document.querySelector("canvas")).data.datasets.map(set => `${set.label} ${set.data} ${set.fill ?? set.pointStyle}`).join("; "))js"),
      "latency 10,50 circle,triangle; low limit 1,1 false; high limit 40,40 -1");
}

TEST(farm_pages, are_served_only_to_this_machine_and_only_for_reading, "@quick") {
  const Scratch scratch;
  must_run(moody_and_steady());
  const Server server;
  CHECK(has(file_text("/proc/net/tcp"), fmt::format("0100007F:{:04X} 00000000:0000 0A", server.port)));
  const std::string console = server.ask("GET /runs/1/consoles/~3cb~3e.txt");
  CHECK(has(console, "text/plain") && has(console, "hello from <b>the board</b>"));
  CHECK(has(server.ask("GET /runs/1/build-2.html"), "latency = 32 us"));
  fs::create_symlink(fs::absolute("farm.toml"), "out/runs/1/link.txt");
  for (const char* address :
       {"/../farm.toml", "/runs/1/link.txt", "/history.db", "/runs/9/index.html", "/tests/999.html"})
    CHECK(has(server.ask(std::string("GET ") + address), "HTTP/1.1 404"));
  CHECK(has(server.ask("DELETE /runs/1/junit.xml"), "HTTP/1.1 405"));
  CHECK(has(server.ask("GET /", "other.example"), "HTTP/1.1 403"));
  CHECK_EQ(call_manx({"farm", "serve", "out", "--port", std::to_string(server.port)}).status, 3);
}
