// turn.hpp: lets threads that mostly wait share data with no locks of its own, such as an image's lazy
// tables.
//
// A thread works only while it has the turn, and gives it up whenever it waits in a Poller.
#pragma once
#include <mutex>

namespace manx {

class Turn {
 public:
  explicit Turn(std::mutex& shared) : lock_(shared) { current = this; }
  Turn(const Turn&) = delete;
  ~Turn() { current = nullptr; }

  // Returns false, with nothing done, on a thread that takes no turns.
  template <class Wait>
  static bool give_up_during(const Wait& wait) {
    if (current == nullptr) return false;
    current->lock_.unlock();
    wait();
    current->lock_.lock();
    return true;
  }

 private:
  static inline thread_local Turn* current = nullptr;
  std::unique_lock<std::mutex> lock_;
};

}  // namespace manx
