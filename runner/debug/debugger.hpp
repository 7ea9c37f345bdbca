// debugger.hpp: puts a run under gdb, or under an IDE that connects to a port.
//
// The ordinary session still greets the target, sends the test and judges it. The debugger only decides
// when the target runs. It outlives the target, so gdb stays open once the test has ended.
#pragma once
#include <algorithm>
#include <cstdint>
#include <memory>
#include "debug/gdb_relay.hpp"
#include "debug/gdb_script.hpp"
#include "system/child_process.hpp"

namespace manx {

struct DebugSettings {
  std::string gdb;  // empty for the usual one
  bool serves = false;
  uint16_t server_port = 3333;
};

// Any call may throw RigError.
class Debugger {
 public:
  Debugger(const DebugSettings& settings, const Test& test, bool repeats);

  // For Board::adapt_target.
  void adapt(TargetParts& parts, const Image& image, const Board& board);

  // Whether the person ended the run, by leaving the debugger.
  [[nodiscard]] bool has_left() const { return has_left_; }

  // Tells the debugger that the program has exited, and waits for gdb to be closed.
  void finish(int status);

 private:
  class Driver;

  void start(GdbServer& target, const Image& image, const Board& board);
  void start_gdb(const Image& image, const std::string& script);
  void attend(GdbServer& target);
  void leave();

  const DebugSettings& settings_;
  GdbRoute route_;
  std::vector<std::string> variables_;  // for gdb's environment
  std::optional<GdbRelay> for_gdb_;
  std::optional<GdbRelay> for_ide_;
  std::optional<ChildProcess> gdb_;
  Descriptor gdb_messages_;
  std::string gdb_messages_text_;
  bool has_left_ = false;
};

}  // namespace manx
