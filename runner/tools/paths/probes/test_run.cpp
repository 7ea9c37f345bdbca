#include "tools/paths/probes/test_run.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <mutex>
#include <utility>

#include "cli/run.hpp"
#include "elf/debug_info.hpp"
#include "support/bytes.hpp"
#include "support/text.hpp"
#include "system/notices.hpp"
#include "tools/clang/real_path.hpp"
#include "tools/instrument/probe_reader.hpp"
#include "tools/paths/probes/probe_log.hpp"
#include "tools/paths/probes/probed_images.hpp"

namespace manx::paths {
namespace {

struct LoggedTest {
  RanTest test;
  Address function = 0;
  std::vector<std::string> logs;
  bool is_whole = true;
};

// Images run side by side, so what each logs is kept apart, to be read in their order.
struct ImageLog {
  void take(const Image& image, const Job& job, const Attempt& attempt, const Result* result,
            instrument::ProbeData data) {
    // The variable has the log's size, and then its bytes.
    if (const std::optional<std::string>& memory = data.left_in_memory;
        memory && memory->size() > sizeof(uint32_t)) {
      const size_t size = load<uint32_t>(*memory);
      const bool is_sound =
          size <= memory->size() - sizeof(uint32_t) && attempt.crash.kind != Crash::Kind::overwritten;
      if (is_sound) data.during.push_back(memory->substr(sizeof(uint32_t), size));
      data.is_whole &= is_sound;
    }
    const bool was_skipped = result != nullptr && result->verdict == Verdict::skip;
    if (job.test->entry == 0 || (was_skipped && data.during.empty())) return;
    if (tests.empty() || tests.back().test.name != job.name()) {
      const Test* body = image.find(job.test->base_name);
      if (body == nullptr) body = job.test;
      tests.push_back(
          {{std::string(job.name()), std::string(body->file), body->line}, image.function_of(*job.test)});
    }
    tests.back().is_whole &= data.is_whole;
    std::ranges::move(data.during, std::back_inserter(tests.back().logs));
  }

  std::vector<LoggedTest> tests;
};

// A framework may hold back the result of a job that is no test, such as the rest of a main.
class VerdictKeeper : public Listener {
 public:
  using Failures = std::map<std::pair<size_t, std::string>, bool>;  // by image and test

  explicit VerdictKeeper(Failures& failures) : failures_(failures) {}

  void on_start(const RunStart& /*start*/) override {}
  void on_result(const Result& result) override {
    failures_[{result.image, std::string(result.test)}] |= blames_test(result.verdict);
  }
  void on_problem(const Problem& /*problem*/) override {}
  void on_finish(const Summary& /*summary*/) override {}

 private:
  Failures& failures_;
};

// The optimiser's copies of a function have a suffix.
std::string instantiation_at(const ElfFile& elf, int32_t distance) {
  const Address origin = elf.address_of("manx_paths_name").value_or(0);
  const Symbol* symbol = elf.function_at(origin + static_cast<Address>(int64_t{distance}) - 1);
  return symbol != nullptr ? printable(demangle(std::string(symbol->name.substr(0, symbol->name.find('.')))))
                           : "";
}

}  // namespace

TestRun run_with_probes(const std::deque<instrument::BuiltImage>& images,
                        std::span<const Function* const> functions, RunOptions options) {
  const std::vector<Layout> layouts = lay_out(functions);
  const ProbedImages copies(images, layouts);
  // By the image's number and the file's path. The parts of a split image lie beside it.
  std::map<std::pair<size_t, std::string>, ImageLog> logs;
  std::mutex logs_mutex;
  const auto folder_of = [](const std::string& path) {
    return std::filesystem::path(path).parent_path().string() + '/';
  };
  options.settings.instruct_probes = [](const Job& /*job*/) { return uint64_t{0}; };
  options.settings.observers.push_back(
      instrument::read_probes([&](const Image& image, const Job& job, const Attempt& attempt,
                                  const Result* result, instrument::ProbeData data) {
        const auto copy = std::ranges::find_if(copies.paths(), [&](const std::string& path) {
          return image.path().starts_with(folder_of(path));
        });
        const std::scoped_lock lock(logs_mutex);
        logs[{copy - copies.paths().begin(), image.path()}].take(image, job, attempt, result,
                                                                 std::move(data));
      }));
  VerdictKeeper::Failures failures;
  const std::vector<std::string> originals = std::exchange(options.plan.images, copies.paths());
  // The copies are gone when the user reads of them, or repeats what failed.
  options.extension.before_start = [&](RunStart& start, EventStream& events) {
    options.plan.images = originals;
    for (size_t index = 0; index < start.images.size(); ++index)
      start.images[index].path = printable(originals[index]);
    events.add(std::make_unique<VerdictKeeper>(failures));
  };
  TestRun run{run_tests(options)};

  ProbeLog log(layouts);
  for (auto& [key, own] : logs) {
    const ElfFile elf(key.second);
    DebugInfo debug_info(elf);
    const auto name = [&](int32_t distance) { return instantiation_at(elf, distance); };
    for (LoggedTest& logged : own.tests) {
      const auto failure = failures.find({key.first, logged.test.name});
      if (failure == failures.end() && logged.logs.empty()) continue;
      logged.test.has_failed = failure != failures.end() && failure->second;
      logged.test.file = clang::real_path(debug_info.full_path(logged.test.file, logged.function));
      for (const std::string& bytes : logged.logs) logged.is_whole &= log.read(bytes, run.tests.size(), name);
      if (!logged.is_whole)
        warn({},
             fmt::format("{} may have taken more paths than are counted: it lost or overwrote their record",
                         logged.test.name));
      run.tests.push_back(std::move(logged.test));
    }
  }
  run.evidence = std::move(log.evidence);
  for (size_t function = 0; function < functions.size(); ++function)
    copies.describe(function, run.evidence[function]);
  return run;
}

}  // namespace manx::paths
