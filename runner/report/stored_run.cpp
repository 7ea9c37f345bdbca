#include "report/stored_run.hpp"

#include <fmt/format.h>

#include <fstream>
#include <map>
#include <nlohmann/json.hpp>

#include "report/json_lines.hpp"
#include "support/error.hpp"
#include "support/json_depth.hpp"
#include "support/text.hpp"
#include "system/text_file.hpp"

namespace manx {
namespace {

using Json = nlohmann::ordered_json;

constexpr std::string_view give_results = "give a file just as 'manx run --json' wrote it";

// The file may come from anywhere, so nothing in it is trusted: all text is made printable again.
class Reader {
 public:
  Reader(const std::string& path, TextPool& pool) : place_{path}, pool_(pool) {}

  // `is_whole` if a line end follows it.
  void take_line(std::string_view line, bool is_whole) {
    ++place_.line;
    if (trim(line).empty()) return;
    refuse_deep_json(line, place_);
    const Json event = Json::parse(line, nullptr, false);
    if (event.is_discarded() && !is_whole && line.starts_with('{')) {
      if (runs_.empty() || runs_.back().summary) begin_run();
      return;
    }
    if (!event.is_object()) refuse("this line is not a JSON object in UTF-8");
    const std::string kind = text(event, "event");
    if (kind == "start") return take_start(event);
    if (kind != "result" && kind != "problem" && kind != "left_out" && kind != "unmet_limit" &&
        kind != "summary")
      return;
    if (runs_.empty() || runs_.back().summary)
      refuse(fmt::format("this {} has no start event before it", kind));
    if (kind == "result") take_result(event);
    if (kind == "problem") take_problem(event);
    if (kind == "left_out") take_left_out(event, runs_.back().start.images[image_of(event)]);
    if (kind == "unmet_limit") runs_.back().unmet_limits.push_back(text(event, "message"));
    if (kind == "summary") take_summary(event);
  }

  StoredRun& latest() { return runs_.empty() ? begin_run() : runs_.back(); }

  std::vector<StoredRun> finish() {
    if (runs_.empty()) begin_run();
    return std::move(runs_);
  }

  [[noreturn]] void refuse(std::string_view cause) const { throw InputError(place_, cause, give_results); }

 private:
  using Is = bool (Json::*)() const noexcept;

  const Json& field(const Json& object, const char* key, Is is_right, std::string_view kind) const {
    const auto found = object.find(key);
    if (found == object.end() || !((*found).*is_right)()) refuse(fmt::format("\"{}\" must be {}", key, kind));
    return *found;
  }

  std::string text(const Json& object, const char* key) const {
    return printable(field(object, key, &Json::is_string, "a string").get_ref<const std::string&>());
  }

  std::string optional_text(const Json& object, const char* key) const {
    return object.contains(key) ? text(object, key) : "";
  }

  template <class Number>
  Number number(const Json& object, const char* key) const {
    const uint64_t value = field(object, key, &Json::is_number_unsigned, "a whole number");
    if (!std::in_range<Number>(value)) refuse(fmt::format("\"{}\" is too large", key));
    return static_cast<Number>(value);
  }

  double real(const Json& object, const char* key) const {
    return field(object, key, &Json::is_number, "a number");
  }

  [[nodiscard]] double seconds(const Json& object) const {
    const double value = real(object, "seconds");
    if (value < 0 || value > 1e9) refuse("\"seconds\" must be from 0 to 1e9");
    return value;
  }

  [[nodiscard]] std::chrono::system_clock::time_point time(const Json& object) const {
    std::tm parts{};
    if (strptime(text(object, "time").c_str(), "%Y-%m-%dT%H:%M:%SZ", &parts) == nullptr ||
        parts.tm_year < 70 || parts.tm_year > 300) {
      refuse("\"time\" must be like 2027-01-31T09:30:00Z");
    }
    return std::chrono::system_clock::from_time_t(timegm(&parts));
  }

  const Json& list(const Json& object, const char* key) const {
    static const Json none = Json::array();
    return object.contains(key) ? field(object, key, &Json::is_array, "a list") : none;
  }

  [[nodiscard]] std::vector<std::string> tags(const Json& object) const {
    std::vector<std::string> read;
    for (const Json& tag : list(object, "tags")) {
      if (!tag.is_string()) refuse("\"tags\" must be a list of strings");
      read.push_back(printable(tag.get_ref<const std::string&>()));
    }
    return read;
  }

  [[nodiscard]] Failure failure(const Json& object) const {
    Failure read{text(object, "file"), number<int>(object, "line"), text(object, "message")};
    if (object.contains("source_checksum"))
      read.source_checksum = number<uint64_t>(object, "source_checksum");
    if (object.contains("check")) read.check = text(object, "check");
    if (object.contains("actual")) read.actual = text(object, "actual");
    if (object.contains("expected")) read.expected = text(object, "expected");
    return read;
  }

  std::string_view kept(const Json& object, const char* key) {
    return *pool_.insert(text(object, key)).first;
  }

  // A problem may not name the board.
  [[nodiscard]] size_t image_of(const Json& event) const {
    const std::pair key(text(event, "image"), optional_text(event, "board"));
    const auto found = images_.lower_bound(key);
    if (found == images_.end() || found->first.first != key.first ||
        (!key.second.empty() && found->first != key))
      refuse(fmt::format("the start event does not list the image {}", abridge(key.first)));
    return found->second;
  }

  StoredRun& begin_run() {
    images_.clear();
    return runs_.emplace_back(StoredRun{printable(place_.file), {.manx_version = ""}});
  }

  void take_left_out(const Json& test, ImageInfo& image) const {
    image.provenance.left_out.push_back({text(test, "test"), text(test, "file"), number<int>(test, "line"),
                                         tags(test), !test.contains("other_board")});
  }

  void take_start(const Json& event) {
    if (const int format = number<int>(event, "format"); format != json_format_version) {
      throw InputError(
          place_,
          fmt::format("the file has format {}, and this Manx reads format {}", format, json_format_version),
          "use the release of Manx that wrote it, or a later one");
    }
    RunStart& start = begin_run().start;
    start.time = time(event);
    start.manx_version = optional_text(event, "manx_version");
    start.shard = number<unsigned>(event, "shard");
    start.shard_count = number<unsigned>(event, "shards");
    if (start.shard == 0 || start.shard > start.shard_count) refuse(R"("shard" must be from 1 to "shards")");
    if (event.contains("seed")) start.seed = number<uint64_t>(event, "seed");
    const Json& properties = field(event, "properties", &Json::is_object, "an object");
    for (const auto& property : properties.items())
      start.properties.emplace_back(printable(property.key()), text(properties, property.key().c_str()));
    for (const Json& image : list(event, "images")) {
      start.images.push_back({text(image, "image"), text(image, "board"), number<unsigned>(image, "planned"),
                              number<unsigned>(image, "selected")});
      for (const auto& [name, part] : provenance_parts)
        start.images.back().provenance.*part = optional_text(image, name);
      for (const Json& test : list(image, "left_out")) take_left_out(test, start.images.back());
      images_.emplace(std::pair(start.images.back().path, start.images.back().board),
                      start.images.size() - 1);
    }
  }

  void take_result(const Json& event) {
    const auto* verdict = std::ranges::find(verdict_names, text(event, "verdict"));
    if (verdict == verdict_names.end())
      refuse(fmt::format("there is no verdict '{}'", abridge(text(event, "verdict"))));
    Result result{.image = image_of(event),
                  .test = kept(event, "test"),
                  .suite = kept(event, "suite"),
                  .file = kept(event, "file"),
                  .line = number<int>(event, "line"),
                  .verdict = static_cast<Verdict>(verdict - verdict_names.begin()),
                  .meant_for_board = !event.contains("other_board"),
                  .attempts = number<unsigned>(event, "attempts"),
                  .seconds = seconds(event),
                  .reason = optional_text(event, "reason"),
                  .output = text(event, "output")};
    for (std::string& tag : tags(event)) result.tags.emplace_back(*pool_.insert(std::move(tag)).first);
    if (event.contains("physical_board")) result.physical_board = kept(event, "physical_board");
    for (const Json& item : list(event, "failures")) result.failures.push_back(failure(item));
    for (const Json& item : list(event, "expected_faults")) result.expected_faults.push_back(failure(item));
    for (const Json& item : list(event, "backtrace")) {
      result.backtrace.push_back({text(item, "function"), text(item, "file"), number<int>(item, "line"),
                                  number<uint64_t>(item, "address")});
    }
    for (const Json& item : list(event, "dialogue"))
      result.dialogue.push_back({text(item, "question"), text(item, "answer"), text(item, "by"), time(item)});
    for (const Json& item : list(event, "measurements")) {
      const auto limit = [&](const char* key) {
        return item.contains(key) ? std::optional(real(item, key)) : std::nullopt;
      };
      result.measurements.push_back(
          {text(item, "name"), real(item, "value"), text(item, "unit"), limit("low"), limit("high")});
    }
    if (event.contains("steps")) result.steps = number<size_t>(event, "steps");
    if (event.contains("steps_crc")) result.steps_crc = number<uint32_t>(event, "steps_crc");
    if (event.contains("step")) result.step = number<size_t>(event, "step");
    runs_.back().results.push_back(std::move(result));
  }

  void take_problem(const Json& event) {
    runs_.back().problems.push_back(
        {event.contains("image") ? std::optional(image_of(event)) : std::nullopt, text(event, "message")});
  }

  void take_summary(const Json& event) {
    Summary summary{.wire_bytes = number<uint64_t>(event, "wire_bytes"), .seconds = seconds(event)};
    const Json& counts = field(event, "counts", &Json::is_object, "an object");
    for (size_t index = 0; index < verdict_names.size(); ++index)
      summary.counts[index] = number<unsigned>(counts, std::string(verdict_names[index]).c_str());
    summary.exit_code = static_cast<ExitCode>(number<uint8_t>(event, "exit_code"));
    runs_.back().summary = summary;
  }

  Place place_;
  TextPool& pool_;
  std::vector<StoredRun> runs_;
  std::map<std::pair<std::string, std::string>, size_t> images_;  // of the last run, by path and board
};

}  // namespace

std::function<StoredRun&(std::string_view line)> follow_stored_run(const std::string& name, TextPool& pool) {
  return [reader = Reader(name, pool)](std::string_view line) mutable -> StoredRun& {
    reader.take_line(line, true);
    return reader.latest();
  };
}

std::vector<StoredRun> read_stored_runs(const std::string& path, TextPool& pool) {
  Reader reader(path, pool);
  std::ifstream file(source_of(path), std::ios::binary);
  // Only the part that a line fills takes memory.
  const std::unique_ptr<char[]> line(new char[max_text_file_bytes]);
  while (file.getline(line.get(), max_text_file_bytes))
    reader.take_line({line.get(), static_cast<size_t>(file.gcount()) - (file.eof() ? 0 : 1)}, !file.eof());
  if (!file.is_open() || file.bad())
    throw InputError({path}, "cannot read the file: " + system_reason(), "check its path");
  if (!file.eof())
    reader.refuse(fmt::format("a line is over the limit of {} MiB", max_text_file_bytes >> 20));
  return reader.finish();
}

}  // namespace manx
