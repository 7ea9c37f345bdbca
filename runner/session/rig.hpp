// rig.hpp: all that a session does to the world. Its tests put a model in its place.
#pragma once
#include "plan/plan.hpp"
#include "verdict/attempt.hpp"

namespace manx {

// Any call may throw RigError.
class Rig {
 public:
  virtual ~Rig() = default;

  virtual void send(std::string_view bytes) = 0;

  // Puts bytes straight into the RAM of a target that waits for a command. False if there is no quick way to.
  virtual bool write_memory(Address /*address*/, std::string_view /*bytes*/) { return false; }

  // Asks a target that waits for a command. It must be restarted afterwards.
  virtual std::optional<std::string> read_memory(Address /*address*/, size_t /*size*/) {
    return std::nullopt;
  }

  // Whether the target has yet to take what was sent. Only a channel that loses nothing can know.
  [[nodiscard]] virtual bool has_unread_bytes() const { return false; }

  // Nothing if the link is no port, and 0 if its rate is unknown.
  [[nodiscard]] virtual std::optional<unsigned> port_baud() const { return std::nullopt; }

  // Starts the firmware afresh, and drops its unread bytes. False if there is no means to.
  virtual bool restart() = 0;

  // The next restart is for another attempt, which must find nothing of the last in memory.
  virtual void forget_memory() {}

  // The target has answered. It loaded the image `load_offset` past the addresses in the file. Returns false
  // if it must be restarted before it can run a test.
  virtual bool on_connected(Address load_offset) = 0;

  // With no `halt`, the target is hung. It is restarted afterwards in either case.
  virtual Crash analyze(const std::optional<Halt>& halt, const Capture& output) = 0;

  // `run` has met an expected fault, and the job will run again as part of the same attempt.
  virtual void on_rerun(const Job& /*job*/, const Attempt& /*run*/) {}

  // The job is ending while a thread or child of its own is still at work.
  virtual void on_left_at_work(const Job& /*job*/) {}

  // The target has said so, at one of its starts.
  virtual void on_tests_in_task() {}

  // The word that tells whether an expected reset cut off a message did not outlast the next start.
  virtual void on_witness_overwritten(Address /*address*/) {}

  virtual std::string format_note(const CheckEvent& note) = 0;

  // The error for a target that has not answered, after `heard` came from it.
  virtual RigError silence(Duration waited, const Capture& heard) = 0;
};

}  // namespace manx
