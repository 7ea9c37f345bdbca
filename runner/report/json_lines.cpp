#include "report/json_lines.hpp"

#include <charconv>
#include <nlohmann/json.hpp>

#include "report/result_text.hpp"
#include "support/ci_log.hpp"
#include "system/output_file.hpp"

namespace manx {
namespace {

using Json = nlohmann::ordered_json;

// A reader takes lines of a limited length, so any more get an event each.
constexpr size_t max_left_out_bytes_in_start = size_t{1} << 20;

std::string dump(const Json& value) { return value.dump(-1, ' ', false, Json::error_handler_t::replace); }

double to_microseconds(double seconds) { return std::round(seconds * 1e6) / 1e6; }

// A result is written member by member: building and dumping a Json costs four times what running the test
// does.
class ObjectWriter {
 public:
  explicit ObjectWriter(std::string& output) : output_(output) {}
  ObjectWriter(const ObjectWriter&) = delete;
  ~ObjectWriter() { output_ += '}'; }

  void literal(std::string_view key, std::string_view value) {
    output_ += std::exchange(opening_, ',');
    output_ += '"';
    output_.append(key).append("\":").append(value);
  }

  template <class Number, class... Format>
  void number(std::string_view key, Number value, Format... format) {
    std::array<char, 32> digits;
    literal(key, {digits.begin(), std::to_chars(digits.begin(), digits.end(), value, format...).ptr});
  }

  void text(std::string_view key, std::string_view value) {
    // With no early exit, the compiler tests many bytes at once.
    uint8_t is_special = 0;
    for (const char c : value)
      is_special |= static_cast<uint8_t>((static_cast<int8_t>(c) < ' ') | (c == '"') | (c == '\\'));
    if (is_special != 0) return literal(key, dump(value));
    literal(key, "\"");
    output_.append(value) += '"';
  }

  void texts(std::string_view key, const std::vector<std::string_view>& values) {
    literal(key, dump(values));
  }

  template <class Item>
  void list(std::string_view key, const std::vector<Item>& items, void (*write)(ObjectWriter, const Item&)) {
    literal(key, "[");
    for (const Item& item : items) {
      if (&item != items.data()) output_ += ',';
      write(ObjectWriter(output_), item);
    }
    output_ += ']';
  }

 private:
  std::string& output_;
  char opening_ = '{';
};

void write_failure(ObjectWriter object, const Failure& failure) {
  object.text("file", failure.file);
  object.number("line", failure.line);
  object.text("message", failure.message);
  if (!failure.check.empty()) object.text("check", failure.check);
  if (failure.actual) object.text("actual", *failure.actual);
  if (failure.expected) object.text("expected", *failure.expected);
  if (failure.source_checksum) object.number("source_checksum", *failure.source_checksum);
}

void write_frame(ObjectWriter object, const StackFrame& frame) {
  object.text("function", frame.function);
  object.text("file", frame.file);
  object.number("line", frame.line);
  object.number("address", frame.address);
}

void write_exchange(ObjectWriter object, const Exchange& exchange) {
  object.text("question", exchange.question);
  object.text("answer", exchange.answer);
  object.text("by", exchange.by);
  object.text("time", utc_text(exchange.time));
}

void write_measurement(ObjectWriter object, const Measurement& measurement) {
  object.text("name", measurement.name);
  object.number("value", measurement.value);
  object.text("unit", measurement.unit);
  if (measurement.low) object.number("low", *measurement.low);
  if (measurement.high) object.number("high", *measurement.high);
}

void write_result(ObjectWriter event, const Result& result, const ImageInfo& image) {
  event.text("event", "result");
  event.text("image", image.path);
  event.text("board", image.board);
  event.text("test", result.test);
  event.text("suite", result.suite);
  event.text("file", result.file);
  event.number("line", result.line);
  event.text("verdict", name_of(result.verdict));
  event.number("attempts", result.attempts);
  event.number("seconds", result.seconds, std::chars_format::fixed, 6);
  event.text("output", result.output);
  event.list("failures", result.failures, write_failure);
  if (!result.tags.empty()) event.texts("tags", result.tags);
  if (!result.physical_board.empty()) event.text("physical_board", result.physical_board);
  if (!result.expected_faults.empty()) event.list("expected_faults", result.expected_faults, write_failure);
  if (!result.reason.empty()) event.text("reason", result.reason);
  if (!result.meant_for_board) event.literal("other_board", "true");
  if (!result.backtrace.empty() || is_crash(result.verdict))
    event.list("backtrace", result.backtrace, write_frame);
  if (!result.dialogue.empty()) event.list("dialogue", result.dialogue, write_exchange);
  if (!result.measurements.empty()) event.list("measurements", result.measurements, write_measurement);
  if (result.steps != 0) event.number("steps", result.steps);
  if (result.steps_crc != 0) event.number("steps_crc", result.steps_crc);
  if (result.step != 0) event.number("step", result.step);
}

class JsonLinesReport : public Listener {
 public:
  JsonLinesReport(std::string path, std::optional<std::vector<std::string>> merged_from,
                  std::function<std::vector<std::string>()> unmet_limits)
      : file_(std::move(path)),
        merged_from_(std::move(merged_from)),
        unmet_limits_(std::move(unmet_limits)) {}

  void on_start(const RunStart& start) override {
    images_ = start.images;
    Json event = {{"event", "start"},
                  {"format", json_format_version},
                  {"time", utc_text(start.time)},
                  {"images", Json::array()},
                  {"shard", start.shard},
                  {"shards", start.shard_count},
                  {"properties", Json::object()}};
    size_t left_out_bytes = 0;
    std::string later_events;
    for (const ImageInfo& image : images_) {
      event["images"].push_back({{"image", image.path},
                                 {"board", image.board},
                                 {"planned", image.planned},
                                 {"selected", image.selected}});
      for (const auto& [name, part] : provenance_parts) {
        if (!(image.provenance.*part).empty()) event["images"].back()[name] = image.provenance.*part;
      }
      for (const LeftOutTest& test : image.provenance.left_out) {
        Json entry{{"test", test.name}, {"file", test.file}, {"line", test.line}, {"tags", test.tags}};
        if (!test.meant_for_board) entry["other_board"] = true;
        if (left_out_bytes < max_left_out_bytes_in_start) {
          left_out_bytes += dump(entry).size();
          event["images"].back()["left_out"].push_back(std::move(entry));
        } else {
          Json own{{"event", "left_out"}, {"image", image.path}, {"board", image.board}};
          own.update(entry);
          later_events.append(dump(own)) += '\n';
        }
      }
    }
    for (const auto& [key, value] : start.properties) {
      Json& member = event["properties"][key];
      member = member.is_null() ? value : member.get<std::string>() + ", " + value;
    }
    if (!start.manx_version.empty()) event["manx_version"] = start.manx_version;
    if (start.seed) event["seed"] = *start.seed;
    if (merged_from_) event["merged_from"] = *merged_from_;
    add(event);
    unwritten_ += later_events;
    flush();
  }

  void on_result(const Result& result) override {
    write_result(ObjectWriter(unwritten_), result, images_[result.image]);
    end_line();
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
    for (const std::string& message : unmet_limits_ ? unmet_limits_() : std::vector<std::string>())
      add({{"event", "unmet_limit"}, {"message", message}});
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
    unwritten_ += dump(event);
    end_line();
  }

  void end_line() {
    unwritten_ += '\n';
    if (unwritten_.size() >= write_size) flush();
  }

  void flush() {
    defuse_commands(unwritten_, Escape::json);
    file_.append(unwritten_);
    unwritten_.clear();
  }

  LineFile file_;
  std::optional<std::vector<std::string>> merged_from_;
  std::function<std::vector<std::string>()> unmet_limits_;
  std::vector<ImageInfo> images_;
  std::string unwritten_;
};

}  // namespace

std::unique_ptr<Listener> make_json_lines_report(std::string path,
                                                 std::optional<std::vector<std::string>> merged_from,
                                                 std::function<std::vector<std::string>()> unmet_limits) {
  return std::make_unique<JsonLinesReport>(std::move(path), std::move(merged_from), std::move(unmet_limits));
}

}  // namespace manx
