// farm_part.cpp: a large farm: its pages in Chromium, its history's answers, and the cost of a night itself.
#include <fmt/format.h>
#include <unistd.h>

#include <thread>

#include "history/format.hpp"
#include "history/recorder.hpp"
#include "part.hpp"
#include "projects.hpp"
#include "system/child_process.hpp"

namespace bench {
namespace {

namespace fs = std::filesystem;

constexpr int platform_count = 10;
constexpr int test_count = 350;
constexpr int board_count = 100;

// Every tenth test measures something. A few are flaky, one has never passed, and one broke a week ago.
manx::Result result_of_night(const std::string& name, int test, int platform, size_t night, size_t nights) {
  manx::Result result{.test = name,
                      .verdict = manx::Verdict::pass,
                      .attempts = 15,
                      .seconds = 0.02,
                      .physical_board = "board-1"};
  if (test % 10 == 0)
    result.measurements = {{"latency", 20.0 + static_cast<double>((night * 7 + test) % 9), "us", 1, 40}};
  if (test % 50 == 1 && (night + platform) % 11 == 0) result.verdict = manx::Verdict::flaky;
  if (test == 2 || (test == 3 && night + 7 >= nights)) result.verdict = manx::Verdict::fail;
  if (result.verdict != manx::Verdict::pass) result.failures = {{"kernel_test.c", 10, "CHECK_EQ(ticks, 3)"}};
  return result;
}

void record_night(manx::history::Database& database, size_t night, size_t nights) {
  const auto time = std::chrono::system_clock::now() - std::chrono::days(nights - night);
  manx::history::Recorder recorder(database, {.time = time}, {fmt::format("{:040x}", night), true});
  for (int platform = 0; platform < platform_count; ++platform) {
    const std::string name = fmt::format("platform-{}", platform);
    database.execute("INSERT INTO builds VALUES (?, 'release', ?, 'tested', ?, '')", recorder.run(), name,
                     test_count);
    const int64_t image = recorder.image_id(name, "release", "kernel_tests.elf");
    recorder.describe_image(image, {fmt::format("{:064x}", night), "GCC: 12.2.1"}, {.is_whole = true});
    for (int test = 0; test < test_count; ++test) {
      const std::string test_name = fmt::format("kernel.test_{}", test);
      recorder.add(result_of_night(test_name, test, platform, night, nights), image);
    }
  }
  for (int board = 0; board < board_count; ++board) {
    database.execute("INSERT INTO boards VALUES (?, ?, ?, 'ready', 35, '')", recorder.run(),
                     fmt::format("board-{}", board), fmt::format("platform-{}", board % platform_count));
  }
  recorder.finish(3600, manx::exit_failed);
}

Path results_of_nights(size_t nights) {
  return scratch_file(fmt::format("farm-{}", std::min<size_t>(nights, 365)));
}

void record_nights(size_t nights) {
  const Path out = results_of_nights(nights);
  fs::remove_all(out);
  fs::create_directories(out);
  const auto database =
      manx::history::open_history(out / "history.db", manx::history::Database::Access::write);
  for (size_t night = 0; night < nights; ++night)
    database->transaction([&] { record_night(*database, night, nights); });
}

// From the request until Chromium has laid the page out and run its scripts. The browser's own start is left
// out.
double seconds_to_load(const std::string& address, const std::string& proof) {
  const Path frame = write_if_changed(
      scratch_file("frame.html"), fmt::format(R"html(<body><iframe width="1200" height="900"></iframe><script>
const frame = document.querySelector("iframe"), began = performance.now();
frame.onload = () => document.title = (performance.now() - began) / 1000;
frame.src = "{}";</script>)html",
                                              address));
  Words browser{"chromium",
                "--headless",
                "--disable-gpu",
                "--disable-background-networking",
                "--user-data-dir=" + scratch_file("profile").string(),
                "--dump-dom"};
  if (geteuid() == 0) browser.emplace_back("--no-sandbox");
  browser.push_back(address);
  measure({browser, {{proof}}});
  browser.back() = "file://" + frame.string();
  const std::string dom = output_of(browser);
  return std::stod(dom.substr(dom.find("<title>") + 7));
}

void time_pages(const Path& out, Scoreboard& scores) {
  manx::Pipe output = manx::Pipe::from_child();
  const manx::ChildProcess server({runner(), "farm", "serve", out, "--port", "0"},
                                  {STDIN_FILENO, output.theirs.get()});
  output.theirs = manx::Descriptor();
  std::string said;
  while (!said.ends_with('\n') && manx::read_available(output.ours.get(), said)) std::this_thread::yield();
  const std::string site = said.substr(said.find("http"), said.size() - said.find("http") - 1);
  const std::pair<const char*, const char*> pages[] = {{"index.html", "<th>board-99"},
                                                       {"runs/365/build-10.html", ">kernel.test_349<"},
                                                       {"trends.html", ">kernel.test_340<"},
                                                       {"tests/1.html", "<figcaption>latency on platform-9"}};
  for (const auto& [page, proof] : pages) {
    const double seconds = seconds_to_load(site + page, proof);
    fmt::print("farm page {:<24}{:7.0f} ms in Chromium (goal: 1000)\n", page, seconds * 1000);
    if (seconds >= 1) scores.misses.push_back(fmt::format("Loading the farm's {}", page));
  }
}

// The boards are processes, so that only the farm's own work is timed. Each build has a platform of its own.
Path farm_of(size_t builds, size_t boards, size_t iterations) {
  std::string source = "#include <manx/test.h>\n";
  for (int test = 0; test < test_count; ++test)
    source += fmt::format("TEST(kernel, test_{0}) {{ CHECK_EQ({0}, {0}); }}\n", test);
  static const Path image = build_manx_source(write_if_changed(scratch_file("farm_tests.c"), source), "pc");
  std::string text = fmt::format("iterations = {}\nkeep = 1\nleases = '.'\n", iterations);
  for (size_t board = 0; board < boards; ++board)
    text +=
        fmt::format("[[board]]\nname = 'b{}'\nplatform = 'p{}'\npower_on = 'true'\n", board, board % builds);
  for (size_t build = 0; build < builds; ++build)
    text += fmt::format("[[build]]\nname = 'all'\nplatform = 'p{}'\ncommand = 'true'\nimages = '{}'\n", build,
                        image.string());
  return write_if_changed(scratch_file(fmt::format("night-{}-{}-{}.toml", builds, boards, iterations)), text);
}

Job night_of(size_t builds, size_t boards, size_t iterations) {
  const Path farm = farm_of(builds, boards, iterations);
  const Path out = Path(farm).replace_extension();
  fs::remove_all(out);
  return {{runner(), "farm", "run", farm, "--out", out},
          {{"<testcase ", builds * test_count, out / "junit.xml"}}};
}

void measure_farm(Scoreboard& scores) {
  const auto grow = [&](const std::string& name, const char* unit, size_t size,
                        std::function<Job(size_t)> job) {
    measure_growth({name, unit, size, std::move(job)}, scores);
  };
  const auto ask = [&](Words question, const Proof& proof) {
    grow("history " + (question.empty() ? "" : question[0].substr(0, 9)), "nights", 37, [&](size_t nights) {
      Words words{runner(), "history", results_of_nights(nights)};
      words.insert(words.end(), question.begin(), question.end());
      return Job{words, {proof}};
    });
  };
  for (const size_t nights : {37, 365}) record_nights(nights);
  fmt::print("a year of history takes {} MB\n",
             fs::file_size(results_of_nights(365) / "history.db") / 1'000'000);
  ask({}, {"it has never passed", platform_count});
  ask({"--failing"}, {"it has never passed", platform_count});
  ask({"--flaky"}, {"kernel.test_51 on", platform_count});
  ask({"-t", "kernel.*"}, {"kernel.test_349 on", platform_count});
  ask({"--measurement", "latency"}, {"kernel.test_340 latency", platform_count});
  ask({"--json", "-"}, {R"("last_pass":null)", platform_count});
  time_pages(results_of_nights(365), scores);

  grow("farm run", "builds", 3, [](size_t count) { return night_of(count, count, 1); });
  grow("farm run", "boards", 10, [](size_t count) { return night_of(1, count, 1); });
  grow("farm run", "iterations", 15, [](size_t count) { return night_of(1, 2, count); });
  const auto use = [&](const Words& command, const Proof& proof) {
    grow("board " + command[0], "boards", 100, [&](size_t count) {
      Words words{runner(), "board"};
      words.insert(words.end(), command.begin(), command.end());
      return Job{words, {proof}, 0, {"MANX_FARM=" + farm_of(count, count, 1).string()}};
    });
  };
  use({"list"}, {"b99 "});
  use({"lease", "p99", "--", "printenv", "MANX_FARM_BOARD"}, {"b99"});
  use({"power", "b99", "on"}, {"b99 is on"});
  use({"reset", "b99"}, {"b99 is emulated"});
  use({"check", "b99"}, {"b99 can be reached"});
  use({"revoke", "b99"}, {"no one has b99"});
  use({"offline", "b99", "on loan"}, {"b99 is offline"});
  use({"online", "b99"}, {"b99 is online"});
}

const Part farm_part("farm", measure_farm);

}  // namespace
}  // namespace bench
