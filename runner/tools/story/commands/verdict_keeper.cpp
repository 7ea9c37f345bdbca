#include "tools/story/commands/verdict_keeper.hpp"

#include <algorithm>
#include <ctime>
#include <filesystem>
#include <span>
#include <tuple>
#include <utility>

#include "cli/outputs.hpp"
#include "history/format.hpp"
#include "report/result_text.hpp"
#include "support/text.hpp"
#include "tools/story/output/testlink.hpp"

namespace manx::story {
namespace {

std::string note_for(const Result& result) {
  std::string note = result.reason;
  if (const Failure* failure = main_failure(result))
    note = std::string(shown_path(failure->file)) + ':' + std::to_string(failure->line) + ": " +
           failure->message;
  for (const Exchange& exchange : result.dialogue) {
    if (exchange.question == "remark") note += "\nremark: " + exchange.answer;
  }
  if (!result.dialogue.empty()) note += "\nanswered by " + result.dialogue.back().by;
  return std::string(trim(note));
}

}  // namespace

VerdictKeeper::VerdictKeeper(KeeperOptions options, std::vector<std::string> paths, const Backlog& backlog,
                             const std::vector<Case>& cases)
    : options_(std::move(options)),
      paths_(std::move(paths)),
      model_(backlog),
      sources_(snapshot_of(backlog, model_, cases)) {
  for (const Case& test : cases) by_name_[test.test_name()] = &test;
  if (options_.history.empty()) return;
  database_ = history::open_history(options_.history, history::Database::Access::write);
  if (options_.iteration.empty()) {
    const std::vector<std::string> earlier = history::StoryTables(*database_).iterations();
    options_.iteration = earlier.empty() ? "1" : earlier.back();
  }
}

bool VerdictKeeper::lies_under_paths(const std::string& file) const {
  return std::ranges::any_of(paths_, [&](const std::string& path) {
    namespace fs = std::filesystem;
    const fs::path way =
        fs::absolute(file).lexically_normal().lexically_relative(fs::absolute(path).lexically_normal());
    return !way.empty() && *way.begin() != "..";
  });
}

void VerdictKeeper::on_start(const RunStart& start) {
  images_ = start.images;
  if (!database_) return;
  std::vector<StoredVerdict> unreached;
  for (const ImageInfo& image : images_) {
    if (image.board == manual_platform) continue;
    for (const Case* test : planned_) {
      unreached.push_back({test->id, static_cast<int64_t>(test->wording_hash()), image.board, false,
                           Verdict::not_run, "the run is under way, or was killed", std::time(nullptr)});
    }
  }
  history::StoryTables tables(*database_);
  database_->transaction([&] {
    tables.store(options_.iteration, sources_,
                 [&](const std::string& file) { return lies_under_paths(file); });
    provisional_ = tables.add(options_.iteration, unreached);
  });
}

void VerdictKeeper::on_result(const Result& result) {
  const auto found = by_name_.find(result.test);
  if (found == by_name_.end()) return;
  const Case& test = *found->second;
  const std::string& platform = images_[result.image].board;
  // A person's verdicts are gathered over many sittings.
  if (platform == manual_platform && (result.verdict == Verdict::skip || result.verdict == Verdict::not_run))
    return;
  const Verdict verdict = blames_test(result.verdict) ? Verdict::fail : result.verdict;
  // Two images may be for one platform, and the second must not hide what went wrong in the first.
  Verdict& gravest = gravest_.try_emplace({test.id, platform}, verdict).first->second;
  const auto gravity = [](Verdict it) {
    return std::tuple(it == Verdict::fail, is_unproved(it), it == Verdict::pass);
  };
  if (gravity(verdict) < gravity(gravest)) return;
  gravest = verdict;
  verdicts_.push_back({test.id, static_cast<int64_t>(test.wording_hash()), platform,
                       platform == manual_platform, verdict, note_for(result), std::time(nullptr),
                       result.seconds});
  if (verdict == Verdict::fail && result.step != 0) blame_step(model_, test, result.step, verdicts_.back());
}

void VerdictKeeper::on_waiting(std::string_view /*test*/) { save(); }

void VerdictKeeper::on_finish(const Summary& /*summary*/) {
  save();
  if (database_) history::StoryTables(*database_).remove(provisional_);
  Outputs::write(options_.testlink, [&] {
    return testlink_results(Iteration("", sources_, verdicts_), options_.testlink_prefix);
  });
}

void VerdictKeeper::save() {
  if (!database_ || saved_count_ == verdicts_.size()) return;
  history::StoryTables(*database_).add(options_.iteration, std::span(verdicts_).subspan(saved_count_));
  saved_count_ = verdicts_.size();
}

}  // namespace manx::story
