#include "tools/instrument/probe_reader.hpp"

#include <manx/detail/probes.h>

#include <memory>
#include <utility>

namespace manx::instrument {
namespace {

class ProbeReader : public AttemptObserver {
 public:
  ProbeReader(const Image& image, TakeProbeData take) : image_(image), take_(std::move(take)) {}

  void on_stopped(const ReadMemory& read, Address load_offset) override {
    const std::optional<AddressRange> range = image_.elf().range_of("manx_probe_data");
    memory_ = range ? read(range->first + load_offset, range->end - range->first) : std::nullopt;
  }

  void on_rerun(const Job& job, const Attempt& run) override {
    take_(image_, job, run, nullptr, data_of(run));
  }

  void on_attempt(const Job& job, const Attempt& attempt, Result& result) override {
    take_(image_, job, attempt, &result, data_of(attempt));
  }

 private:
  ProbeData data_of(const Attempt& attempt) {
    ProbeData data;
    for (const CheckEvent& event : attempt.reports) {
      if (event.check != MANX_IS_COVERAGE || event.values.size() != 2 ||
          event.values[0].kind != MANX_KIND_UNSIGNED)
        continue;
      const bool is_before = load<uint8_t>(event.values[0].bytes) == MANX_PROBES_BEFORE_TEST;
      (is_before ? data.before : data.during).push_back(event.values[1].bytes);
    }
    const bool has_ended = attempt.ending == Attempt::Ending::proved;
    std::optional<std::string> memory = std::exchange(memory_, std::nullopt);
    if (!has_ended && attempt.crash.kind != Crash::Kind::reset) data.left_in_memory = std::move(memory);
    data.is_whole = (has_ended || data.left_in_memory) && attempt.report_bytes <= Attempt::max_report_bytes;
    return data;
  }

  const Image& image_;
  TakeProbeData take_;
  std::optional<std::string> memory_;
};

}  // namespace

MakeObserver read_probes(TakeProbeData take) {
  return [take = std::move(take)](const Image& image, const Board& /*board*/) {
    return std::make_unique<ProbeReader>(image, take);
  };
}

}  // namespace manx::instrument
