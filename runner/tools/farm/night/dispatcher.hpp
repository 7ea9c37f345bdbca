// dispatcher.hpp: which boards run which tests, and what follows when a board fails. It does no I/O.
//
// A board that fails gets the same task again, with the power cycle that every job starts with. If it fails
// again, the task moves. The board is then set aside, unless the image could be the cause: one image that
// cannot boot must not take every board of its platform out of the night.
#pragma once
#include <cstdint>
#include <functional>
#include <list>
#include <map>
#include <optional>
#include <set>

#include "tools/farm/boards/site.hpp"
#include "tools/farm/jobs/order.hpp"

namespace manx::farm {

// Some tests of one piece of work: an image, or a pair.
struct Task {
  size_t work = 0;
  Indexes tests;
  Indexes preferred;  // the boards that are to get a second chance
  Indexes shunned;    // those on which its one test ended in an error
};

struct Assignment {
  Task task;
  Indexes boards;  // by role
};

struct TaskReport {
  bool has_verdicts = false;
  Indexes unreached;
  Indexes in_error;
  std::vector<Note> troubles;
};

enum class Health : uint8_t { well, silent, set_aside };

class Dispatcher {
 public:
  struct BoardFacts {
    std::string name;
    std::string node;
    bool is_emulated = false;
  };

  struct BoardState {
    Health health = Health::well;
    std::string trouble;
    bool is_in_use = false;
    bool was_used = false;
    std::string obstacle;  // why someone else's doing keeps it from use
    bool is_offline = false;
    bool has_answered = false;
    bool is_unreachable = false;  // its power, port or probe is the trouble
  };

  struct Abandoned {
    size_t work = 0;
    Indexes tests;
    std::string reason;
  };

  Dispatcher(std::vector<BoardFacts> boards, Duration board_wait, size_t max_emulated);

  // `candidates` is by role. The tests are dealt into a task for each board. Returns the number of the work.
  size_t add_work(std::vector<Indexes> candidates, const Indexes& tests);

  // By board, as Site gives them.
  void set_obstacles(const std::map<size_t, Obstacle>& obstacles, Instant now);

  // Those that can start now. Their boards are in use until finish().
  std::vector<Assignment> assign();
  // Returns whether the errors in `report` are now verdicts.
  bool finish(const Assignment& assignment, const TaskReport& report, Instant now);
  // What no board is left to run.
  std::vector<Abandoned> take_hopeless(Instant now);

  // Trouble that does not count against the board.
  void remark(size_t board, const std::string& trouble) { boards_[board].state.trouble = trouble; }

  std::list<Task> take_waiting() { return std::exchange(waiting_, {}); }

  [[nodiscard]] bool has_waiting_tasks() const { return !waiting_.empty(); }
  [[nodiscard]] const BoardState& state(size_t board) const { return boards_[board].state; }

 private:
  struct Slot {
    BoardFacts facts;
    BoardState state;
    std::optional<Instant> obstructed_since;
    Instant refused_until;
  };

  struct Work {
    std::vector<Indexes> candidates;
    bool has_run = false;                  // so its images are known to boot
    std::map<size_t, unsigned> strikes;    // by board: failures in a row
    std::map<size_t, std::string> barred;  // by board: why
  };

  [[nodiscard]] bool is_usable(const Work& work, size_t board) const;
  // The first boards, one for each role, that `accepts` takes. Empty if there are none.
  [[nodiscard]] Indexes choose(const Work& work, const std::function<bool(size_t)>& accepts) const;
  [[nodiscard]] Indexes choose_now(const Task& task) const;
  void take_proof_of_life(Work& work, const Indexes& boards);
  void take_trouble(Work& work, size_t board, const Note& trouble, bool is_excused, Instant now);

  std::vector<Slot> boards_;
  Duration board_wait_;
  size_t max_emulated_;
  size_t emulated_in_use_ = 0;
  std::vector<Work> works_;
  std::list<Task> waiting_;
};

}  // namespace manx::farm
