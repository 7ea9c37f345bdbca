#include "tools/farm/boards/health.hpp"

#include <fmt/format.h>

#include "report/result_text.hpp"
#include "support/text.hpp"
#include "system/lease_file.hpp"
#include "system/processes.hpp"

namespace manx::farm {
namespace {

std::string health_path(const Farm& farm, size_t board, std::string_view kind) {
  return fmt::format("{}/manx-board-{}.{}", farm.health, plain_name(farm.boards[board].name), kind);
}

// The file may be another user's, and so cannot be deleted.
void empty_record(const std::string& path) {
  if (!read_shared_file(path).empty()) write_shared_file(path, "");
}

}  // namespace

std::string Fault::text() const { return fmt::format("faulty since {}: {}", since, cause); }

std::optional<Fault> fault_of(const Farm& farm, size_t board) {
  const std::string text = printable(read_shared_file(health_path(farm, board, "fault")));
  const std::vector<std::string_view> lines = split(text, "\n");
  if (lines.size() < 3) return std::nullopt;
  return Fault{std::string(lines[0]), std::string(lines[2]), lines[1] == "silent"};
}

std::optional<std::string> offline_note(const Farm& farm, size_t board) {
  const std::string text = printable(read_shared_file(health_path(farm, board, "offline")));
  return text.empty() ? std::nullopt : std::optional(fmt::format("offline since {}", first_line(text)));
}

Fault record_fault(const Farm& farm, size_t board, std::string_view cause, bool needs_tests) {
  const std::optional<Fault> earlier = fault_of(farm, board);
  Fault fault{earlier ? earlier->since : utc_text(std::chrono::system_clock::now()),
              std::string(first_line(cause)), needs_tests};
  write_shared_file(
      health_path(farm, board, "fault"),
      fmt::format("{}\n{}\n{}\n", fault.since, needs_tests ? "silent" : "unreachable", fault.cause));
  return fault;
}

void clear_fault(const Farm& farm, size_t board) { empty_record(health_path(farm, board, "fault")); }

void set_offline(const Farm& farm, size_t board, std::string_view reason) {
  write_shared_file(
      health_path(farm, board, "offline"),
      fmt::format("{}, by {}: {}\n", utc_text(std::chrono::system_clock::now()), login_name(), reason));
}

void set_online(const Farm& farm, size_t board) {
  empty_record(health_path(farm, board, "offline"));
  clear_fault(farm, board);
}

}  // namespace manx::farm
