#include "report/json_lines.hpp"

#include <nlohmann/json.hpp>

#include "report/ci_log.hpp"
#include "report/result_text.hpp"
#include "support/output_file.hpp"

namespace manx {
namespace {

using Json = nlohmann::ordered_json;

double to_microseconds(double seconds) { return std::round(seconds * 1e6) / 1e6; }

// Sets an object's members in order, and keeps the memory that they had for the last result.
class Refill {
 public:
  explicit Refill(Json& object)
      : members_((object.is_object() ? object : object = Json::object()).get_ref<Json::object_t&>()) {}
  Refill(const Refill&) = delete;
  ~Refill() { cut(); }

  Json& next(std::string_view key) {
    if (count_ == members_.size() || members_.data()[count_].first != key) {
      cut();
      members_.emplace_back(key, nullptr);
    }
    return members_.data()[count_++].second;
  }

  void text(std::string_view key, std::string_view value) {
    Json& member = next(key);
    if (!member.is_string()) member = "";
    member.get_ref<std::string&>() = value;
  }

  template <class Item, class Fill>
  void list(std::string_view key, const std::vector<Item>& items, const Fill& fill) {
    Json& member = next(key);
    if (!member.is_array()) member = Json::array();
    member.get_ref<Json::array_t&>().resize(items.size());
    for (size_t index = 0; index < items.size(); ++index) {
      Refill object(member[index]);
      fill(object, items[index]);
    }
  }

 private:
  void cut() {
    while (members_.size() > count_) members_.pop_back();
  }

  Json::object_t& members_;
  size_t count_ = 0;
};

void fill_failure(Refill& object, const Failure& failure) {
  object.text("file", failure.file);
  object.next("line") = failure.line;
  object.text("message", failure.message);
}

void fill_frame(Refill& object, const StackFrame& frame) {
  object.text("function", frame.function);
  object.text("file", frame.file);
  object.next("line") = frame.line;
  object.next("address") = frame.address;
}

void fill_exchange(Refill& object, const Exchange& exchange) {
  object.text("question", exchange.question);
  object.text("answer", exchange.answer);
  object.text("by", exchange.by);
  object.text("time", utc_text(exchange.time));
}

void fill_result(Refill event, const Result& result, const ImageInfo& image) {
  event.text("event", "result");
  event.text("image", image.path);
  event.text("board", image.board);
  event.text("test", result.test);
  event.text("suite", result.suite);
  event.text("file", result.file);
  event.next("line") = result.line;
  event.text("verdict", name_of(result.verdict));
  event.next("attempts") = result.attempts;
  event.next("seconds") = to_microseconds(result.seconds);
  event.text("output", result.output);
  event.list("failures", result.failures, fill_failure);
  if (!result.reason.empty()) event.text("reason", result.reason);
  if (!result.meant_for_board) event.next("other_board") = true;
  if (!result.backtrace.empty() || result.verdict == Verdict::fault || result.verdict == Verdict::timeout)
    event.list("backtrace", result.backtrace, fill_frame);
  if (!result.dialogue.empty()) event.list("dialogue", result.dialogue, fill_exchange);
}

class JsonLinesReport : public Listener {
 public:
  explicit JsonLinesReport(std::string path) : file_(std::move(path)) {}

  void on_start(const RunStart& start) override {
    images_ = start.images;
    Json event = {{"event", "start"},
                  {"format", json_format_version},
                  {"time", utc_text(start.time)},
                  {"images", Json::array()},
                  {"shard", start.shard},
                  {"shards", start.shard_count},
                  {"properties", Json::object()}};
    for (const ImageInfo& image : images_) {
      event["images"].push_back({{"image", image.path},
                                 {"board", image.board},
                                 {"planned", image.planned},
                                 {"selected", image.selected}});
    }
    for (const auto& [key, value] : start.properties) {
      Json& member = event["properties"][key];
      member = member.is_null() ? value : member.get<std::string>() + ", " + value;
    }
    if (start.seed) event["seed"] = *start.seed;
    add(event);
    flush();
  }

  void on_result(const Result& result) override {
    fill_result(Refill(result_), result, images_[result.image]);
    add(result_);
  }

  void on_problem(const Problem& problem) override {
    Json event = {{"event", "problem"}, {"message", problem.message}};
    if (problem.image) {
      event["image"] = images_[*problem.image].path;
      event["board"] = images_[*problem.image].board;
    }
    add(event);
  }

  void on_waiting(std::string_view /*test*/) override { flush(); }

  void on_finish(const Summary& summary) override {
    Json counts = Json::object();
    for (size_t index = 0; index < verdict_names.size(); ++index)
      counts[std::string(verdict_names[index])] = summary.counts[index];
    add({{"event", "summary"},
         {"counts", counts},
         {"wire_bytes", summary.wire_bytes},
         {"seconds", to_microseconds(summary.seconds)},
         {"exit_code", summary.exit_code}});
    flush();
  }

 private:
  void add(const Json& event) {
    unwritten_.append(event.dump(-1, ' ', false, Json::error_handler_t::replace)) += '\n';
    if (unwritten_.size() >= write_size) flush();
  }

  void flush() {
    defuse_commands(unwritten_, Escape::json);
    file_.append(unwritten_);
    unwritten_.clear();
  }

  LineFile file_;
  std::vector<ImageInfo> images_;
  Json result_;
  std::string unwritten_;
};

}  // namespace

std::unique_ptr<Listener> make_json_lines_report(std::string path) {
  return std::make_unique<JsonLinesReport>(std::move(path));
}

}  // namespace manx
