// observer.hpp: the host's half of a feature, such as golden files or coverage.
//
// Each image of a run has its own, on that image's thread. Any call may throw RigError.
#pragma once
#include <functional>
#include <memory>

#include <algorithm>
#include "board/board.hpp"
#include "format/failure_formatter.hpp"

namespace manx {

// Takes an address in the running target. Gives nothing if it cannot be read.
using ReadMemory = std::function<std::optional<std::string>(Address address, size_t size)>;

class AttemptObserver {
 public:
  virtual ~AttemptObserver() = default;

  // The target has faulted or hangs, and is about to be restarted. The attempt follows, unless no test ran.
  // It loaded the image `load_offset` past the addresses in the file.
  virtual void on_stopped(const ReadMemory& /*read*/, Address /*load_offset*/) {}

  // `run` has met an expected fault. Its coverage is no part of the attempt that follows.
  virtual void on_rerun(const Job& /*job*/, const Attempt& /*run*/) {}

  // After the attempt has been judged. It may add to the result.
  virtual void on_attempt(const Job& job, const Attempt& attempt, Result& result) = 0;

  // No more attempts will come.
  virtual void on_finish() {}
};

// May give null, if the image has nothing to inspect.
using MakeObserver = std::function<std::unique_ptr<AttemptObserver>(const Image&, const Board&, Judge&)>;

}  // namespace manx
