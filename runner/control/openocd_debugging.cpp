// openocd_debugging.cpp: lets gdb drive a board through OpenOCD.
//
// OpenOCD reports each semihosting call as a stop. The runner holds the report back, serves the call, and
// repeats gdb's command, so gdb sees only the stops that are its own.
#include "control/openocd_control.hpp"
#include "system/loopback.hpp"

namespace manx {

void OpenOcdControl::start_for_debugger() {
  connect(true);
  reset();
  link_.discard();
  stub_ = GdbStub(connect_to_loopback(openocd_->gdb_port()));
  if (!stub_.stop_acknowledging()) throw openocd_->failure("serve gdb");
  // A new connection clears every breakpoint.
  openocd_->must("set a breakpoint", "manx_trap_calls");
}

void OpenOcdControl::send_packet(std::string_view packet) {
  if (resumes_target(packet)) {
    last_resume_ = packet;
    debugger_wants_stop_ = steps_target(packet);
  }
  stub_.send(packet);
}

void OpenOcdControl::interrupt() {
  debugger_wants_stop_ = true;
  if (!held_stop_) stub_.interrupt();
}

void OpenOcdControl::relay_to_debugger() {
  stub_.pump();
  if (!stub_.is_open()) throw openocd_->failure("keep its connection to the debugger");
  // OpenOCD would block on a full log.
  openocd_->drain_messages();
  if (std::optional<std::string> packet = held_stop_ ? std::nullopt : stub_.take_packet()) {
    const bool is_stop = !last_resume_.empty() && packet->starts_with('T');
    // While the core runs, OpenOCD copies its log to gdb, with a line for every call.
    const bool is_log = !last_resume_.empty() && packet->starts_with('O');
    if (!is_log) (is_stop ? held_stop_ : for_debugger_) = std::move(packet);
    if (!is_stop && !is_log) last_resume_.clear();
  }
  if (!held_stop_) return;
  core_ = serve("manx_serve_call");
  if (core_ == Core::waiting && !debugger_wants_stop_) return;
  if (core_ == Core::served && !debugger_wants_stop_) {
    stub_.send(last_resume_);
  } else {
    for_debugger_ = held_stop_;
    last_resume_.clear();
  }
  held_stop_.reset();
}

}  // namespace manx
