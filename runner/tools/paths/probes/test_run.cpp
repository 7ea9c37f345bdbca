#include "tools/paths/probes/test_run.hpp"

#include <fmt/format.h>

#include <algorithm>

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

// Images run side by side, so what each logs is kept apart until all have ended.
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
    tests.back().test.has_failed |= result != nullptr && blames_test(result->verdict);
    tests.back().is_whole &= data.is_whole;
    std::ranges::move(data.during, std::back_inserter(tests.back().logs));
  }

  std::vector<LoggedTest> tests;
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
  std::map<std::string, ImageLog> logs;
  for (const std::string& path : copies.paths()) logs[path];
  options.plan.images = copies.paths();
  options.settings.instruct_probes = [](const Job& /*job*/) { return uint64_t{0}; };
  options.settings.observers.push_back(
      instrument::read_probes([&](const Image& image, const Job& job, const Attempt& attempt,
                                  const Result* result, instrument::ProbeData data) {
        logs.at(image.path()).take(image, job, attempt, result, std::move(data));
      }));
  TestRun run{run_tests(options)};

  ProbeLog log(layouts);
  for (const std::string& path : copies.paths()) {
    const Image image(path);
    DebugInfo debug_info(image.elf());
    const auto name = [&](int32_t distance) { return instantiation_at(image.elf(), distance); };
    for (LoggedTest& logged : logs[path].tests) {
      for (const std::string& bytes : logged.logs) logged.is_whole &= log.read(bytes, run.tests.size(), name);
      if (!logged.is_whole)
        warn({},
             fmt::format("{} may have taken more paths than are counted: it lost or overwrote their record",
                         logged.test.name));
      logged.test.file = clang::real_path(debug_info.full_path(logged.test.file, logged.function));
      run.tests.push_back(std::move(logged.test));
    }
  }
  run.evidence = std::move(log.evidence);
  for (size_t function = 0; function < functions.size(); ++function)
    copies.describe(function, run.evidence[function]);
  return run;
}

}  // namespace manx::paths
