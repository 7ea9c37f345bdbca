// helper_program.hpp: runs another program to its end, within a limit, and keeps the last of what it said.
//
// What a program that succeeded leaves running in its group lives as long as this object does.
#pragma once
#include <functional>
#include <optional>

#include "system/child_process.hpp"

namespace manx {

struct HelperOptions {
  Duration limit = std::chrono::minutes(2);
  std::vector<std::string> variables;
  std::function<void(std::string_view)> on_output;  // both streams, as they come
  bool outlasts_interruption = false;
  ChildProcess::Group group = ChildProcess::Group::own;
  std::string_view progress;  // what it does, to be shown if it takes long
  std::string folder;         // empty for the runner's own
};

class HelperProgram {
 public:
  explicit HelperProgram(const std::vector<std::string>& words, const HelperOptions& options = {});

  [[nodiscard]] bool has_started() const { return process_.has_value(); }
  [[nodiscard]] bool has_succeeded() const { return trouble_.empty(); }
  [[nodiscard]] bool was_stopped() const { return was_stopped_; }  // by its limit, or an interruption
  [[nodiscard]] int status() const { return status_; }             // or the negated signal
  // "failed with status 2", or why it could not start.
  [[nodiscard]] const std::string& trouble() const { return trouble_; }
  // The last few kilobytes.
  [[nodiscard]] const std::string& said() const { return said_; }
  // `name`, its trouble, and what it said.
  [[nodiscard]] std::string complaint(std::string_view name) const;

 private:
  bool take_output(const HelperOptions& options);

  Descriptor output_;
  std::optional<ChildProcess> process_;
  std::string trouble_;
  std::string said_;
  int status_ = -1;
  bool was_stopped_ = false;
};

struct CapturedRun {
  int status = 0;
  std::string output;  // all of both streams, in English
};

// For a tool of the user's toolchain, which may take any time. Throws InputError if it cannot be started.
CapturedRun run_captured(const std::vector<std::string>& command, const std::string& folder = "");

}  // namespace manx
