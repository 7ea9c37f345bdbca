#include "coverage/recorder.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <map>
#include <memory>
#include <utility>
#include "coverage/counter_reader.hpp"
#include "coverage/folder.hpp"
#include "support/text.hpp"
#include "system/notices.hpp"

namespace manx::coverage {
namespace {

// What the targets of one image share. Each adds its counts.
struct ImageOutput {
  ImageOutput(std::unique_ptr<CounterMap> counters, const std::filesystem::path& path, bool is_part)
      : map(std::move(counters)), folder(path, *map, is_part) {}

  std::unique_ptr<CounterMap> map;
  Folder folder;
};

class Recorder : public AttemptObserver {
 public:
  Recorder(const Image& image, ImageOutput& output)
      : image_(image), reader_(*output.map), folder_(output.folder) {}

  void on_stopped(const ReadMemory& read, Address load_offset) override {
    reader_.read_stopped_target(read, load_offset);
  }

  void on_rerun(const Job& job, const Attempt& run) override { count(job, run); }
  void on_attempt(const Job& job, const Attempt& attempt, Result& /*result*/) override {
    count(job, attempt);
  }

  void on_finish() override {
    finish_test();
    if (trouble_) std::rethrow_exception(trouble_);
    folder_.write_run(of_run_);
    if (lost_count_ == 0) return;
    warn({image_.path()}, fmt::format("the coverage of {} was lost with the target's RAM, first that of {}",
                                      count_of(lost_count_, "test"), first_lost_));
  }

 private:
  // The runs of one test come in a row, so only the latest test is kept in memory.
  void count(const Job& job, const Attempt& run) {
    const AttemptCounts counts = reader_.take(run);
    if (job.name() != test_) finish_test();
    test_ = job.name();
    add_counts(of_test_, counts.own);
    add_counts(of_run_, counts.own);
    add_counts(of_run_, counts.outside);
    if (counts.is_whole || std::exchange(last_lost_, test_) == test_) return;
    if (lost_count_++ == 0) first_lost_ = test_;
  }

  // A full disk must not cost the other tests their verdicts.
  void finish_test() try {
    if (!of_test_.empty()) folder_.write_test(test_, std::exchange(of_test_, {}));
  } catch (const Error&) {
    trouble_ = std::current_exception();
  }

  const Image& image_;
  CounterReader reader_;
  Folder& folder_;
  std::string test_;
  Counts of_test_;
  Counts of_run_;
  size_t lost_count_ = 0;
  std::string first_lost_;
  std::string last_lost_;
  std::exception_ptr trouble_;
};

}  // namespace

void record_coverage(const std::string& folder, bool is_part, std::span<const CountedImage> images) {
  std::vector<std::unique_ptr<CounterMap>> maps;
  for (const CountedImage& counted : images) maps.push_back(std::make_unique<CounterMap>(counted.image));

  std::map<std::string, int> uses;
  for (size_t index = 0; index < images.size(); ++index) {
    const Image& image = images[index].image;
    const std::filesystem::path path(image.path());
    const std::string stem = path.extension() == ".elf" ? path.stem() : path.filename();
    std::string name = plain_file_name(fmt::format("{}-{}", stem, images[index].board));
    if (const int use = ++uses[name]; use > 1) name += fmt::format("-{}", use);
    const auto output =
        std::make_shared<ImageOutput>(std::move(maps[index]), std::filesystem::path(folder) / name, is_part);
    images[index].settings.hooks.insert(hook_name);
    images[index].settings.observers.emplace_back(
        [output, &image](const Image& running, const Board& /*board*/) {
          return &running == &image ? std::make_unique<Recorder>(image, *output) : nullptr;
        });
  }
}

}  // namespace manx::coverage
