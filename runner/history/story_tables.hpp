// story_tables.hpp: what `manx story` keeps in a history: each iteration's stories, cases and verdicts.
//
// A verdict is never changed, and only a provisional one is removed. It holds a hash of its case's wording,
// so that it stops counting when the steps are rewritten.
#pragma once
#include <cstdint>
#include <span>
#include <vector>

#include "events/events.hpp"
#include "history/database.hpp"

namespace manx::history {

struct StoredCase {
  std::string id;
  std::string title;
  std::string priority;
  int64_t wording = 0;
  std::string facts;  // of the functional model, one a line
};

// A story or an epic.
struct StoredSource {
  std::string key;
  std::string name;
  std::string file;
  bool is_epic = false;
  std::string facts;
  std::vector<StoredCase> cases;
};

struct StoredVerdict {
  std::string case_id;
  int64_t wording = 0;
  std::string platform;
  bool is_manual = false;
  Verdict verdict = Verdict::error;  // pass, fail, error, not_run or skip
  std::string note;
  int64_t time = 0;  // in seconds since 1970
  double seconds = 0;
  size_t step = 0;            // of the case, from 1, that failed. 0 if none did, or it is not known
  std::string blamed_facts;   // of that step
  std::string reached_facts;  // of the steps up to it
};

// Any call may throw, as the database does.
class StoryTables {
 public:
  explicit StoryTables(Database& database) : database_(database) {}

  // In the order in which they were first stored.
  std::vector<std::string> iterations();

  // `sources` replace their namesakes, and any source whose file `is_gone`. The iteration keeps its others.
  void store(const std::string& iteration, const std::vector<StoredSource>& sources,
             const std::function<bool(const std::string& file)>& is_gone);

  struct Rows {
    int64_t last = 0;
    size_t count = 0;
  };

  // The iteration must be stored.
  Rows add(const std::string& iteration, std::span<const StoredVerdict> verdicts);
  void remove(Rows rows);

  std::vector<StoredSource> sources(const std::string& iteration);
  std::vector<StoredVerdict> verdicts(const std::string& iteration);  // oldest first

 private:
  int64_t id_of(const std::string& iteration);
  void remove_source(int64_t id);

  Database& database_;
};

}  // namespace manx::history
