#include "history/recorder.hpp"

#include <algorithm>
#include <filesystem>

#include "history/format.hpp"
#include "report/result_text.hpp"
#include "support/duration.hpp"
#include "support/error.hpp"
#include "support/text.hpp"
#include "system/helper_program.hpp"

namespace manx::history {
namespace {

std::string commit_from_git() {
  const HelperProgram git({"git", "describe", "--always", "--dirty", "--abbrev=64", "--exclude=*"});
  // Any warning comes first.
  const std::vector<std::string_view> lines = split(git.said(), "\n");
  return git.has_succeeded() && !lines.empty() ? printable(lines.back()) : "";
}

std::unique_ptr<Database> open_existing(const std::string& path) {
  // Only reading refuses a missing or an empty file.
  open_history(path, Database::Access::read);
  return open_history(path, Database::Access::write);
}

// Results are gathered and written together, so that a fast run makes few commits, and no other writer is
// ever kept waiting for a test. A shuffled run waits after every test, so waiting alone is no reason to
// commit.
class HistoryReport : public Listener {
 public:
  HistoryReport(const std::string& path, bool asks_git, std::vector<Scope> scopes)
      : database_(open_history(path, Database::Access::write)),
        asks_git_(asks_git),
        scopes_(std::move(scopes)) {}

  void on_start(const RunStart& start) override {
    images_ = start.images;
    scopes_.resize(images_.size());
    const Recorder::Origin origin{revision_of(start, asks_git_)};
    database_->transaction([&] {
      recorder_.emplace(*database_, start, origin);
      for (const ImageInfo& image : images_) {
        const int64_t id = recorder_->image_id(image.board, "", stored_path(image.path));
        recorder_->describe_image(id, image.provenance, scopes_[image_ids_.size()]);
        image_ids_.push_back(id);
      }
    });
  }

  void on_result(const Result& result) override {
    constexpr size_t max_unwritten = 4096;
    unwritten_.push_back(result);
    if (unwritten_.size() == max_unwritten) write();
  }

  void on_problem(const Problem& problem) override {
    if (recorder_) recorder_->add_problem(problem_text(problem, images_));
  }

  void on_waiting(std::string_view /*test*/) override {
    if (Clock::now() >= next_write_) write();
  }

  void on_finish(const Summary& summary) override {
    write();
    recorder_->finish(summary.seconds, summary.exit_code);
  }

 private:
  void write() {
    constexpr size_t max_prompt_writes = 50;
    if (unwritten_.empty()) return;
    database_->transaction([&] {
      for (const Result& result : unwritten_) recorder_->add(result, image_ids_[result.image]);
    });
    unwritten_.clear();
    if (++write_count_ >= max_prompt_writes) next_write_ = Clock::now() + std::chrono::milliseconds(100);
  }

  std::unique_ptr<Database> database_;
  bool asks_git_;
  std::vector<Scope> scopes_;
  std::optional<Recorder> recorder_;
  std::vector<ImageInfo> images_;
  std::vector<int64_t> image_ids_;
  std::vector<Result> unwritten_;
  size_t write_count_ = 0;
  Instant next_write_;
};

}  // namespace

Recorder::Recorder(Database& database, const RunStart& start, const Origin& origin)
    : database_(database), manx_version_(start.manx_version) {
  database_.transaction([&] {
    run_ = database_.insert(
        "INSERT INTO runs (id, started, revision, by_farm) "
        "VALUES (max(?, (SELECT ifnull(max(id), 0) + 1 FROM runs)), ?, ?, ?)",
        origin.least_id, std::chrono::system_clock::to_time_t(start.time), origin.revision, origin.by_farm);
    for (const auto& [key, value] : start.properties)
      database_.execute("INSERT INTO properties VALUES (?, ?, ?)", run_, key, value);
  });
}

int64_t Recorder::image_id(std::string_view platform, std::string_view build, std::string_view path) {
  const auto known = database_.integer("SELECT id FROM images WHERE platform = ? AND build = ? AND path = ?",
                                       platform, build, path);
  return known ? *known
               : database_.insert("INSERT INTO images VALUES (NULL, ?, ?, ?)", platform, build, path);
}

void Recorder::describe_image(int64_t image, const Provenance& provenance, const Scope& scope) {
  database_.execute("INSERT OR REPLACE INTO run_images VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", run_, image,
                    provenance.sha256, provenance.compiler, provenance.emulator, provenance.probe,
                    manx_version_, scope.lists, scope.is_whole);
}

void Recorder::add(const Result& result, int64_t image) {
  database_.transaction([&] {
    const auto known = database_.integer("SELECT id FROM tests WHERE name = ?", result.test);
    const int64_t test = known ? *known : database_.insert("INSERT INTO tests VALUES (NULL, ?)", result.test);
    // What a year of passes printed would outweigh all the rest.
    const bool went_wrong = blames_test(result.verdict) || result.verdict == Verdict::error;
    database_.execute("INSERT INTO results VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", run_, test, image,
                      name_of(result.verdict), result.attempts, result.seconds, result.physical_board,
                      headline(result), went_wrong ? failure_text(result) : "",
                      went_wrong ? result.output : "");
    database_.execute("INSERT INTO counts VALUES (?, ?, ?, 1) ON CONFLICT DO UPDATE SET count = count + 1",
                      run_, image, name_of(result.verdict));
    for (const std::string_view tag : result.tags)
      database_.execute("INSERT OR IGNORE INTO tags VALUES (?, ?, ?, ?)", run_, test, image, tag);
    add_measurements(result, test, image);
  });
}

void Recorder::add_measurements(const Result& result, int64_t test, int64_t image) {
  for (const Measurement& figure : result.measurements) {
    const auto known =
        database_.integer("SELECT id FROM series WHERE test = ? AND image = ? AND name = ? AND unit = ?",
                          test, image, figure.name, figure.unit);
    const int64_t series = known ? *known
                                 : database_.insert("INSERT INTO series VALUES (NULL, ?, ?, ?, ?)", test,
                                                    image, figure.name, figure.unit);
    // Each iteration gives a figure, and a trend needs one for the run.
    database_.execute(
        "INSERT INTO measurements VALUES (?1, ?2, 1, ?3, ?3, ?3, ?4, ?5) ON CONFLICT DO UPDATE SET "
        "count = count + 1, mean = mean + (?3 - mean) / (count + 1), least = min(least, ?3), most = "
        "max(most, ?3)",
        series, run_, figure.value, figure.low, figure.high);
  }
}

void Recorder::add_problem(std::string_view message) {
  database_.execute("INSERT INTO problems VALUES (?, ?)", run_, message);
}

void Recorder::finish(double seconds, ExitCode exit_code) {
  database_.execute("UPDATE runs SET seconds = ?, exit_code = ? WHERE id = ?", seconds,
                    static_cast<int>(exit_code), run_);
}

std::string revision_of(const RunStart& start, bool asks_git) {
  for (const auto& [key, value] : start.properties) {
    if (key == "commit") return value;
  }
  return asks_git ? commit_from_git() : "";
}

std::string stored_path(const std::string& image) {
  const std::string path = std::filesystem::path(image).lexically_normal();
  return std::string(shown_path(path));
}

void record_refusal(const std::string& path, RunStart start, bool by_farm,
                    const std::vector<std::string>& paths, const std::string& error, ExitCode code) try {
  const auto database = open_existing(path);
  const auto is_given = [&](const std::string& image) {
    return paths.empty() || std::ranges::any_of(paths, [&](const std::string& given) {
             const auto way = std::filesystem::path(image).lexically_relative(stored_path(printable(given)));
             return !way.empty() && *way.begin() != "..";
           });
  };
  start.time = std::chrono::system_clock::now();
  const Recorder::Origin origin{revision_of(start, true), by_farm};
  database->transaction([&] {
    Recorder recorder(*database, start, origin);
    for (Query row = database->query("SELECT id, path FROM images WHERE build = ''");
         !by_farm && row.next();) {
      if (is_given(row.text(1))) recorder.describe_image(row.integer(0), {}, {});
    }
    recorder.add_problem(printable(error));
    recorder.finish(0, code);
  });
} catch (const Error&) {
  // The error that ends the run has been told, and may be this very one.
  return;
}

PendingRun::PendingRun(const std::string& path) {
  try {
    auto database = open_existing(path);
    database->transaction([&] {
      Recorder recorder(*database, {.time = std::chrono::system_clock::now()}, {});
      for (Query row = database->query("SELECT id FROM images WHERE build = ''"); row.next();)
        recorder.describe_image(row.integer(0), {}, {});
      run_ = recorder.run();
    });
    database_ = std::move(database);
  } catch (const Error&) {
    // The run itself will make the file, or say what is wrong with it.
  }
}

PendingRun::~PendingRun() {
  if (!database_) return;
  try {
    database_->transaction([&] {
      database_->execute("DELETE FROM run_images WHERE image IN (SELECT id FROM images) AND run = ?", run_);
      database_->execute("DELETE FROM runs WHERE id = ?", run_);
    });
  } catch (const Error&) {
    // It stays, as a run that was cut short.
  }
}

std::unique_ptr<Listener> make_history_report(const std::string& path, bool asks_git,
                                              std::vector<Scope> scopes) {
  return std::make_unique<HistoryReport>(path, asks_git, std::move(scopes));
}

}  // namespace manx::history
