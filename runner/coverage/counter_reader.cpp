#include "coverage/counter_reader.hpp"

#include <filesystem>

#include <algorithm>
#include <utility>
#include "coverage/unfinished_call.hpp"

namespace manx::coverage {
namespace {

// No processor counts this far in a test, so the counter was overwritten.
constexpr int64_t max_count = int64_t{1} << 46;

// A slow serial port carries this much well within the time that a read is given.
constexpr size_t max_bytes_in_read = 256;

}  // namespace

std::optional<uint64_t> take_number(std::string_view& bytes) {
  uint64_t number = 0;
  for (int shift = 0; shift < 64 && !bytes.empty(); shift += 7) {
    const auto byte = static_cast<uint8_t>(bytes.front());
    bytes.remove_prefix(1);
    number |= uint64_t{byte & 0x7fU} << shift;
    if (byte < 0x80) return number;
  }
  return std::nullopt;
}

void add_counts(Counts& sum, const Counts& more) {
  for (const auto& [counter, count] : more) sum[counter] = wrapping_sum(sum[counter], count);
}

Counts decode_counts(std::string_view bytes, size_t counter_count) {
  Counts counts;
  for (size_t next = 0;; ++next) {
    const std::optional<uint64_t> passed_over = take_number(bytes);
    const std::optional<uint64_t> count = take_number(bytes);
    if (!passed_over || !count || *passed_over >= counter_count - next) return counts;
    next += *passed_over;
    counts.emplace_hint(counts.end(), next, static_cast<int64_t>(*count));
  }
}

void CounterReader::read_stopped_target(const ReadMemory& read, Address load_offset) {
  std::vector<std::pair<Address, size_t>> counters;
  for (const CountedFunction& function : map_.functions()) {
    for (size_t index = 0; index < function.counter_count; ++index)
      counters.emplace_back(function.address + index * sizeof(int64_t), function.first_counter + index);
  }
  std::ranges::sort(counters);
  Counts counts;
  for (auto next = counters.begin(); next != counters.end();) {
    const Address first = next->first;
    const auto end = std::find_if(next, counters.end(), [&](const auto& counter) {
      return counter.first >= first + max_bytes_in_read;
    });
    const size_t size = std::prev(end)->first + sizeof(int64_t) - first;
    const std::optional<std::string> bytes = read(first + load_offset, size);
    if (!bytes || bytes->size() != size) return;
    for (; next != end; ++next) {
      if (const auto count = load<int64_t>(std::string_view(*bytes).substr(next->first - first)); count != 0)
        counts[next->second] = count;
    }
  }
  unsent_ = std::move(counts);
}

void CounterReader::drop_overwritten(Counts& counts) const {
  for (const CountedFunction* function : map_.functions_in(counts)) {
    const auto is_wild = [](int64_t count) { return count < 0 || count > max_count; };
    if (std::ranges::any_of(function->counters_in(counts), is_wild)) function->replace_in(counts, {});
  }
}

// gcovr and lcov refuse a negative count, so a function that cannot be mended is left out.
void CounterReader::mend(Counts& counts, std::span<const StackFrame> backtrace) const {
  for (const CountedFunction* function : map_.functions_in(counts)) {
    const FunctionNotes& notes = *function->notes;
    const std::vector<std::string>& files = map_.units()[function->unit].notes.files;
    std::vector<int64_t> counters = function->counters_in(counts);
    for (const StackFrame& frame : backtrace) {
      const auto is_its_line = [&](const SourceLine& line) {
        using Path = std::filesystem::path;
        return line.number == frame.line && Path(files[line.file]).filename() == Path(frame.file).filename();
      };
      std::vector<size_t> blocks;
      for (size_t block = 0; block < notes.lines.size(); ++block) {
        if (std::ranges::any_of(notes.lines[block], is_its_line)) blocks.push_back(block);
      }
      if (!blocks.empty()) mend_unfinished_call(notes, blocks, counters);
    }
    if (has_negative_count(notes.flow(counters))) counters.clear();
    function->replace_in(counts, counters);
  }
}

AttemptCounts CounterReader::take(const Attempt& attempt) {
  AttemptCounts counts;
  bool is_in_test = false;
  for (const CheckEvent& report : attempt.reports) {
    if (report.check != MANX_IS_COVERAGE || report.values.empty()) continue;
    std::string message;
    for (const Value& value : std::span(report.values).subspan(1)) message += value.bytes;
    is_in_test = load<uint8_t>(report.values.front().bytes) != 0;
    add_counts(is_in_test ? counts.outside : counts.own, decode_counts(message, map_.counter_count()));
  }
  std::optional<Counts> unsent = std::exchange(unsent_, std::nullopt);
  if (attempt.crash.kind == Crash::Kind::overwritten) unsent.reset();
  if (unsent) {
    drop_overwritten(*unsent);
    mend(*unsent, attempt.crash.backtrace);
    add_counts(is_in_test ? counts.own : counts.outside, *unsent);
  }
  counts.is_whole = unsent || !is_in_test;
  drop_overwritten(counts.outside);
  drop_overwritten(counts.own);
  return counts;
}

}  // namespace manx::coverage
