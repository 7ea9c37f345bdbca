#include "report/json_lines.hpp"

#include <fmt/chrono.h>

#include <nlohmann/json.hpp>

namespace manx {
namespace {

using Json = nlohmann::ordered_json;

std::string line_of(const Json& event) {
  return event.dump(-1, ' ', false, Json::error_handler_t::replace) + '\n';
}

double to_microseconds(double seconds) { return std::round(seconds * 1e6) / 1e6; }

}  // namespace

void JsonLinesReport::on_start(const RunStart& start) {
  images_ = start.images;
  Json event = {{"event", "start"},
                {"format", json_format_version},
                {"time", fmt::format("{:%FT%TZ}", fmt::gmtime(start.time))},
                {"images", Json::array()},
                {"shard", start.shard},
                {"shards", start.shard_count},
                {"properties", Json::object()}};
  for (const ImageInfo& image : images_)
    event["images"].push_back({{"image", image.path}, {"board", image.board}, {"planned", image.planned}});
  for (const auto& [key, value] : start.properties) event["properties"][key] = value;
  if (start.seed) event["seed"] = *start.seed;
  file_.append(line_of(event));
}

void JsonLinesReport::on_result(const Result& result) {
  Json event = Json::object();
  event.get_ref<Json::object_t&>().reserve(16);
  event["event"] = "result";
  event["image"] = images_[result.image].path;
  event["board"] = images_[result.image].board;
  event["test"] = result.test;
  event["suite"] = result.suite;
  event["file"] = result.file;
  event["line"] = result.line;
  event["verdict"] = name_of(result.verdict);
  event["attempts"] = result.attempts;
  event["seconds"] = to_microseconds(result.seconds);
  event["output"] = result.output;
  Json& failures = event["failures"] = Json::array();
  for (const Failure& failure : result.failures)
    failures.push_back({{"file", failure.file}, {"line", failure.line}, {"message", failure.message}});
  if (!result.reason.empty()) event["reason"] = result.reason;
  if (!result.meant_for_board) event["other_board"] = true;
  if (!result.backtrace.empty() || result.verdict == Verdict::fault || result.verdict == Verdict::timeout) {
    Json& frames = event["backtrace"] = Json::array();
    for (const StackFrame& frame : result.backtrace) {
      frames.push_back({{"function", frame.function},
                        {"file", frame.file},
                        {"line", frame.line},
                        {"address", frame.address}});
    }
  }
  unwritten_ += line_of(event);
  if (unwritten_.size() > (size_t{1} << 16)) on_waiting("");
}

void JsonLinesReport::on_problem(const Problem& problem) {
  Json event = {{"event", "problem"}, {"message", problem.message}};
  if (problem.image) event["image"] = images_[*problem.image].path;
  unwritten_ += line_of(event);
}

void JsonLinesReport::on_waiting(std::string_view /*test*/) {
  file_.append(unwritten_);
  unwritten_.clear();
}

void JsonLinesReport::on_finish(const Summary& summary) {
  Json counts = Json::object();
  for (size_t index = 0; index < verdict_names.size(); ++index)
    counts[std::string(verdict_names[index])] = summary.counts[index];
  file_.append(unwritten_ + line_of({{"event", "summary"},
                                     {"counts", counts},
                                     {"wire_bytes", summary.wire_bytes},
                                     {"seconds", to_microseconds(summary.seconds)},
                                     {"exit_code", summary.exit_code}}));
}

}  // namespace manx
