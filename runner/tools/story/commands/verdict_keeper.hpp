// verdict_keeper.hpp: listens to a run, and keeps its verdicts in a history and for TestLink.
#pragma once
#include <map>
#include <memory>
#include <set>
#include <unordered_map>

#include "events/manual_platform.hpp"
#include "tools/story/know/iteration.hpp"

namespace manx::story {

// Each may be empty.
struct KeeperOptions {
  std::string history;
  std::string iteration;
  std::string testlink;
  std::string testlink_prefix;
};

class VerdictKeeper : public Listener {
 public:
  // The backlog and its cases are all that lies under `paths`. Throws InputError.
  VerdictKeeper(KeeperOptions options, std::vector<std::string> paths, const Backlog& backlog,
                const std::vector<Case>& cases);

  // These cases are not-run on each board from the start, so that a run that is killed leaves no earlier
  // pass.
  void expect(std::set<const Case*> planned) { planned_ = std::move(planned); }

  void on_start(const RunStart& start) override;
  void on_result(const Result& result) override;
  void on_problem(const Problem& /*problem*/) override {}
  void on_waiting(std::string_view test) override;
  void on_finish(const Summary& summary) override;

 private:
  [[nodiscard]] bool lies_under_paths(const std::string& file) const;
  void save();

  KeeperOptions options_;
  std::vector<std::string> paths_;
  FunctionalModel model_;
  std::vector<StoredSource> sources_;
  std::unordered_map<std::string_view, const Case*> by_name_;
  std::set<const Case*> planned_;
  history::StoryTables::Rows provisional_;
  std::vector<ImageInfo> images_;
  std::unique_ptr<history::Database> database_;
  std::vector<StoredVerdict> verdicts_;
  std::map<std::pair<std::string, std::string>, Verdict> gravest_;  // by case and platform
  size_t saved_count_ = 0;
};

}  // namespace manx::story
