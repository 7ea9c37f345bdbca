// kept_process.hpp: a child that the next runner may take over, so that CTest's tests share an emulator.
//
// Such a child belongs to a keeper: a fork of the runner that started it, which lends the runner's ends of
// its pipes to one runner at a time. The keeper ends the child, and itself, when a runner goes without giving
// it back, or when the owner has gone. It listens only while it is idle, and deals only with its own user.
#pragma once
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "system/child_process.hpp"
#include "system/processes.hpp"

namespace manx {

struct Keeping {
  ProcessId owner = 0;   // the runner's parent. With 0, nothing is kept or taken over.
  std::string subject;   // what the child works on; one that had another is not taken over
  bool is_last = false;  // no later runner will want the child
};

class KeptProcess {
 public:
  struct Launch {
    std::vector<std::string> command;
    std::vector<int> descriptors;   // as for ChildProcess
    std::vector<Descriptor*> ends;  // the runner's. Those of a child that is taken over replace them.
    bool needs_hardware = false;    // so that no other idle child may hold any
    std::string last_words;         // written to the first end, they ask the child to end in good order
    // The keeper calls the first before any runner has the child. It calls the second between two runners,
    // while the next is starting, and ends the child if that fails.
    std::function<void(ProcessId child)> prepare;
    std::function<bool()> renew;
  };

  // Throws std::system_error.
  KeptProcess(const Keeping& keeping, const Launch& launch);
  KeptProcess(const KeptProcess&) = delete;
  // Returns once the child has ended, or its keeper is ready for the next runner.
  ~KeptProcess();

  // Nothing if a keeper has it.
  [[nodiscard]] std::optional<ProcessId> own_child() const {
    return child_ ? std::optional(child_->id()) : std::nullopt;
  }
  [[nodiscard]] bool was_taken_over() const { return was_taken_over_; }
  [[nodiscard]] bool may_be_kept() const { return keeper_ && !keeping_.is_last; }
  // The child is fit for another runner, and has no request in hand.
  void give_back();

  // As ChildProcess has them.
  int wait();
  [[nodiscard]] bool has_ended(Instant deadline);

 private:
  bool take_over(const std::string& pool, const std::string& key, const std::vector<Descriptor*>& ends);
  bool start_keeper(const std::string& pool, const std::string& key, const Launch& launch);

  const Keeping& keeping_;
  std::optional<ChildProcess> child_;  // if there is no keeper
  Descriptor keeper_;
  std::optional<int> status_;
  bool was_taken_over_ = false;
};

// Ends every idle child that holds a debug probe.
void release_kept_hardware();

// For a Keeping: the runner's parent, if its name starts so. Otherwise 0.
ProcessId parent_named(std::string_view start);

}  // namespace manx
