// farm_run.cpp: `manx farm run`, from the farm file to the published package.
#include <fmt/format.h>

#include <filesystem>

#include "cli/failed_reports.hpp"
#include "cli/outputs.hpp"
#include "history/format.hpp"
#include "host_checks/limits.hpp"
#include "report/result_text.hpp"
#include "support/text.hpp"
#include "system/interruption.hpp"
#include "system/notices.hpp"
#include "system/output_file.hpp"
#include "system/text_file.hpp"
#include "tools/farm/boards/lease.hpp"
#include "tools/farm/boards/rack_board.hpp"
#include "tools/farm/commands.hpp"
#include "tools/farm/folder.hpp"
#include "tools/farm/night/night.hpp"
#include "tools/farm/night/package.hpp"
#include "tools/farm/web/farm_pages.hpp"

namespace manx::farm {
namespace {

namespace fs = std::filesystem;

struct NightOptions {
  std::string file;
  std::string out = folder::usual;
  bool slurm = false;
  RunStart start;
  std::string folder;  // `out` as an absolute path, once the farm's folder is to be entered
  bool has_begun = false;
};

// All that can be found wrong before a night is spent on it.
void check_farm(Farm& farm) {
  if (farm.builds.empty()) throw InputError({farm.file}, "the farm has no build", "add a [[build]]");
  for (const FarmBoard& board : farm.boards) at_line(farm, board.line, [&] { describe_board(board); });
  if (!farm.uses_slurm && !fs::is_directory(farm.leases))
    throw InputError({farm.file}, fmt::format("there is no folder '{}' for the leases", farm.leases),
                     "make it");
  if (farm.limits_file.empty()) return;
  farm.limits_text = read_text_file(farm.limits_file);
  parse_limits(farm.limits_text, farm.limits_file);
}

Lease claim_folder(const std::string& out) {
  std::error_code error;
  fs::create_directories(out + "runs", error);
  if (error) throw InputError({out}, "cannot make the folder: " + error.message(), "give another with --out");
  std::optional<Lease> lease = Lease::take(out + folder::lock, "manx farm run", false);
  if (lease) return std::move(*lease);
  throw InputError(
      {out},
      "another run is using the folder: " + Lease::holder(out + folder::lock).value_or("it has just ended"),
      "wait for it, or give another with --out");
}

// Above every folder, in case the history was removed.
int64_t min_free_run(const std::string& out) {
  int64_t least = 1;
  for (const fs::directory_entry& entry : fs::directory_iterator(out + "runs"))
    least = std::max<int64_t>(least, int64_t{std::atoi(entry.path().filename().c_str())} + 1);
  return least;
}

void warn_of_boards(history::Database& database, int64_t run) {
  history::Query row = database.query(
      "SELECT name, iif(state = ?, note, state || ', ' || note) FROM boards "
      "WHERE run = ? AND state NOT IN (?, ?) AND note != ''",
      board_state::ready, run, board_state::unavailable, board_state::offline);
  while (row.next())
    warn({}, fmt::format("the board {} needs a look: {}", row.text(0), first_line(row.text(1))));
}

// The run's own junit.xml is sealed in the package, so only the top one can tell of a failure here.
ExitCode hand_over(const Farm& farm, history::Database& database, Ledger& ledger, const std::string& out,
                   ExitCode code) {
  const std::string run_folder = out + folder::run(ledger.run());
  const char* step = "package";
  try {
    if (was_interrupted()) return ledger.write_junit(out + "junit.xml");
    fs::copy_file(run_folder + "junit.xml", out + "junit.xml.new", fs::copy_options::overwrite_existing);
    fs::rename(out + "junit.xml.new", out + "junit.xml");
    const std::string package = make_package(run_folder, ledger.run());
    step = "publish";
    if (!farm.publish.empty()) publish_package(farm, package, run_folder, ledger.run(), code);
    step = "prune";
    prune_runs(database, out, farm.keep);
    return code;
  } catch (const std::runtime_error& error) {
    ledger.add_failed_step(step, error);
    return ledger.write_junit(out + "junit.xml");
  }
}

std::string results_folder(const NightOptions& options) {
  return options.folder.empty() ? (fs::absolute(options.out) / "").lexically_normal().string()
                                : options.folder;
}

// Returns false if the history cannot be used, and so does not hold the refused run.
bool show_refusal(const std::string& out) try {
  const auto database = history::open_history(out + folder::history, history::Database::Access::read);
  const std::optional<int64_t> run = database->integer(
      "SELECT id FROM runs WHERE id = (SELECT max(id) FROM runs WHERE by_farm) AND id NOT IN (SELECT run "
      "FROM builds)");
  if (!run) return false;
  fs::create_directories(out + folder::run(*run));
  FarmPages pages(*database, out);
  pages.write_at_start();
  pages.write_outcome();
  return true;
} catch (const Error&) {
  return false;
}

// Last night's verdicts must not pass for those of a run that could not start.
void tell_of_refusal(const NightOptions& options, const std::string& error, ExitCode code) try {
  const std::string out = results_folder(options);
  if (options.has_begun || !fs::exists(out + folder::history)) return;
  const std::optional<Lease> lease = Lease::take(out + folder::lock, "manx farm run", false);
  if (!lease) return;
  history::record_refusal(out + folder::history, options.start, true, {}, error, code);
  refuse_other_kind(out + "junit.xml", FileKind::junit, "the farm");
  write_failed_reports({.junit = out + "junit.xml"}, {}, error, code);
  refuse_foreign_page(out + "index.html");
  replace_report(out + "index.html", {}, [&] {
    if (show_refusal(out)) return;
    const std::string stamp = std::to_string(std::hash<std::string>()(error));
    write_live_page(out, "index.html", FarmPages::notice("The farm could not run", error), stamp);
    write_whole_file(out + news_file, news_script(stamp, false));
  });
} catch (const std::runtime_error&) {
  // The files are not the farm's.
  return;
}

ExitCode run_farm(NightOptions& options) {
  const std::string out = options.folder = results_folder(options);
  const std::string front_page(shown_path(out + "index.html"));
  Farm farm = enter_farm(options.file);
  farm.uses_slurm |= options.slurm;
  check_farm(farm);
  refuse_foreign_page(out + "index.html");
  refuse_other_kind(out + "junit.xml", FileKind::junit, "the farm");
  // Each job takes three, and the usual limit would cost a large farm its boards.
  allow_descriptors(64 + 3 * (farm.builds.size() + farm.boards.size()));
  handle_signals();
  adopt_orphans(false);
  const Site site(farm);
  const Lease lease = claim_folder(out);
  const auto database = history::open_history(out + folder::history, history::Database::Access::write);
  // A rack's computer may lose its power too.
  database->execute_script("PRAGMA synchronous = FULL");

  RunStart start = options.start;
  start.time = std::chrono::system_clock::now();
  Ledger ledger(farm, *database, start, min_free_run(out));
  const std::string run_folder = out + folder::run(ledger.run());
  for (const char* part : {"images", "logs", "consoles"}) fs::create_directories(run_folder + part);
  // Should this run be killed, last night's verdicts must not pass for its own.
  withdraw_reports({.junit = out + "junit.xml"}, {});
  options.has_begun = true;
  FarmPages(*database, out).write_at_start();
  notify(fmt::format("run {}: {} and {}{}\n", ledger.run(), count_of(farm.builds.size(), "build"),
                     count_of(farm.boards.size(), "board"), farm.uses_slurm ? ", on Slurm" : ""));

  Night night(farm, site, *database, ledger, run_folder);
  Instant next_showing;
  FarmPages::Written written;
  night.run([&] {
    const Instant began = Clock::now();
    if (began < next_showing || (!ledger.take_news() && began < next_showing + 1min)) return;
    FarmPages(*database, out).write_news(written);
    next_showing = Clock::now() + std::max<Duration>(500ms, 10 * (Clock::now() - began));
  });

  warn_of_boards(*database, ledger.run());
  ExitCode code = ledger.report(run_folder);
  FarmPages(*database, out).write_at_end();
  code = hand_over(farm, *database, ledger, out, code);
  FarmPages(*database, out).write_outcome();
  say_written(front_page);
  return code;
}

}  // namespace

Command run_subcommand() {
  const auto options = std::make_shared<NightOptions>();
  const auto add_property = [options](const std::string& text) {
    options->start.properties.push_back(split_pair(printable(text), '=', "--property", "commit=1a2b3c"));
  };
  Command command{
      "run",
      "Do every build, and test it on the boards of its platform",
      "manx farm run farm.toml --out results",
      {text_option("[FILE]", "", "The farm file ($MANX_FARM, or farm.toml)", options->file),
       text_option("-o,--out", "DIR", "Where the history, the pages and the packages go (farm-results)",
                   options->out),
       flag_option("--slurm", "Run builds and boards' jobs on Slurm, as a [slurm] section does",
                   options->slurm),
       {"--property", "KEY=VALUE", "Put a fact into the reports; commit=ID names the sources in place of git",
        add_property}},
      [options] { return run_farm(*options); }};
  command.on_error = [options](const std::string& error, ExitCode code) {
    tell_of_refusal(*options, error, code);
  };
  return command;
}

}  // namespace manx::farm
