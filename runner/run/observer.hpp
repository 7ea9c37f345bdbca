// observer.hpp: follows the attempts of a run, as coverage does.
//
// Each image of a run has its own, on that image's thread. Any call may throw RigError.
#pragma once
#include <functional>
#include <memory>

#include "board/board.hpp"
#include "crash/analyzer.hpp"
#include "plan/plan.hpp"

namespace manx {

class AttemptObserver {
 public:
  virtual ~AttemptObserver() = default;

  // The target has faulted or hangs, and is about to be restarted. The attempt follows, unless no test ran.
  // It loaded the image `load_offset` past the addresses in the file.
  virtual void on_stopped(const ReadMemory& /*read*/, Address /*load_offset*/) {}

  // `run` has met an expected fault. Its coverage is no part of the attempt that follows.
  virtual void on_rerun(const Job& /*job*/, const Attempt& /*run*/) {}

  // After the attempt has been judged.
  virtual void on_attempt(const Job& job, const Attempt& attempt, Result& result) = 0;

  // No more attempts will come.
  virtual void on_finish() {}
};

// May give null, if the image has nothing to observe.
using MakeObserver = std::function<std::unique_ptr<AttemptObserver>(const Image&, const Board&)>;

}  // namespace manx
