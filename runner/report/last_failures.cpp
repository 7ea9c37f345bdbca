#include "report/last_failures.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <charconv>
#include <filesystem>
#include <set>
#include <utility>

#include "support/error.hpp"
#include "support/text.hpp"
#include "system/files.hpp"
#include "system/notices.hpp"
#include "system/output_file.hpp"
#include "system/text_file.hpp"

namespace manx {
namespace {

std::filesystem::path failures_path(const std::string& image, FailureRecord record) {
  const std::filesystem::path path(image);
  return path.parent_path() /
         ('.' + path.filename().native() +
          (record == FailureRecord::of_stories ? ".manx-failed-stories" : ".manx-failed"));
}

std::string failures_text(const LastFailures& failures) {
  std::string text = failures.seed ? fmt::format("seed {}\n", *failures.seed) : "";
  if (failures.generated != 0) text += fmt::format("generate {}\n", failures.generated);
  for (const auto& [name, value] : failures.options) text += fmt::format("{} {}\n", name, quote(value));
  for (const auto& [name, verdict] : failures.tests)
    text += fmt::format("{} {}\n", name_of(verdict), quote(name));
  for (const std::string& name : failures.before) text += fmt::format("before {}\n", quote(name));
  for (const auto& [name, letters] : failures.targets)
    text += fmt::format("on {} {}\n", letters, quote(name));
  if (failures.has_mixed_targets) text += "mixed\n";
  return text;
}

class FailureRecorder : public Listener {
 public:
  explicit FailureRecorder(std::vector<RecordedImage> images) {
    for (RecordedImage& image : images) {
      LastFailures earlier =
          image.path.empty() ? LastFailures() : read_last_failures(image.path, image.record);
      images_.push_back({std::move(image), std::move(earlier)});
    }
  }

  void on_start(const RunStart& /*start*/) override {}
  void on_problem(const Problem& /*problem*/) override {}

  void on_result(const Result& result) override {
    if (result.image >= images_.size() || images_[result.image].path.empty()) return;
    ImageChanges& image = images_[result.image];
    const std::string_view name = result.suite.empty()      ? ""
                                  : result.selector.empty() ? result.test
                                                            : result.selector;
    const auto earlier = image.earlier.tests.find(name);
    const bool had_failed = earlier != image.earlier.tests.end() && blames_test(earlier->second);
    if (result.verdict == Verdict::pass ||
        (result.verdict == Verdict::skip && (result.attempts != 0 || !had_failed))) {
      if (earlier != image.earlier.tests.end()) image.mended.emplace(name);
      // Generated cases go by the name of their test.
      if (image.generated != 0 && !image.earlier.tests.empty())
        image.mended.emplace(name.substr(0, name.find('(')));
    } else {
      // A test that failed and then was not tried has still failed.
      const bool keeps_verdict = had_failed && !blames_test(result.verdict);
      image.keeps_earlier |= keeps_verdict;
      image.wrong.insert_or_assign(std::string(name), keeps_verdict ? earlier->second : result.verdict);
    }
  }

  void on_finish(const Summary& /*summary*/) override {
    for (ImageChanges& image : images_) {
      if (!image.wrong.empty() || !image.earlier.tests.empty()) store(image);
    }
  }

 private:
  struct ImageChanges : RecordedImage {
    LastFailures earlier;
    std::map<std::string, Verdict, std::less<>> wrong;
    std::set<std::string> mended;
    bool keeps_earlier = false;  // a failure, and so the options under which it came
  };

  // A pass proves little without the tests that came before the failure.
  static bool has_all(const ImageChanges& image, const std::vector<PlannedJob>& planned,
                      const LastFailures& failures) {
    if (!failures.targets.empty() && !image.repeats_targets) return false;
    if (failures.before.empty()) return true;
    std::set<std::string_view> names;
    for (const PlannedJob& job : planned) names.insert(job.name);
    return std::ranges::all_of(failures.before,
                               [&](const std::string& name) { return names.contains(name); });
  }

  static void note_tests_before(const ImageChanges& image, std::vector<PlannedJob> planned,
                                LastFailures& failures) {
    std::set<std::string_view> failed;
    bool has_new_failure = false;
    for (const auto& [name, verdict] : image.wrong) {
      if (!blames_test(verdict)) continue;
      failed.insert({name, std::string_view(name).substr(0, name.find('('))});
      has_new_failure |= !failures.tests.contains(name);
    }
    // What goes wrong outside any test may follow from them all.
    while (!planned.empty() && !failed.contains(planned.back().name) && !failed.contains(""))
      planned.pop_back();
    if (planned.empty()) return;
    if (has_new_failure) note_targets(planned, failures);
    planned.pop_back();
    for (const PlannedJob& job : planned) failures.before.emplace(job.name);
  }

  static void note_targets(const std::vector<PlannedJob>& planned, LastFailures& failures) {
    const bool is_spread =
        std::ranges::any_of(planned, [&](const PlannedJob& job) { return job.target != planned[0].target; });
    if (planned.size() == 1 || (!is_spread && failures.targets.empty())) return;
    if (failures.targets.empty()) {
      for (const std::string& name : failures.before) failures.targets[name] = first_target;
    }
    std::map<std::string, std::string> targets;
    for (const PlannedJob& job : planned) targets[std::string(job.name)] += job.target;
    for (const auto& [name, letters] : targets)
      failures.has_mixed_targets |= failures.targets.emplace(name, letters).first->second != letters;
  }

  // Under CTest, the other tests of the image run side by side with this one.
  static void store(ImageChanges& image) try {
    const std::filesystem::path path = failures_path(image.path, image.record);
    const Descriptor turn = lock_file(std::filesystem::absolute(path).parent_path());
    LastFailures failures = read_last_failures(image.path, image.record);
    const std::vector<PlannedJob> planned = image.planned();
    if (image.is_whole && !image.is_provisional) {
      if (!image.keeps_earlier) failures = {};
      failures.tests.clear();
    } else if (!image.is_provisional && has_all(image, planned, failures)) {
      for (const std::string& name : image.mended) failures.tests.erase(name);
      if (failures.tests.empty()) failures = {};
    }
    note_tests_before(image, planned, failures);
    if (!image.wrong.empty() && image.seed) failures.seed = image.seed;
    if (!image.wrong.empty() && image.generated != 0) failures.generated = image.generated;
    const auto has_run_again = [&](const auto& test) { return image.wrong.contains(test.first); };
    if (std::ranges::all_of(failures.tests, has_run_again) && !image.keeps_earlier) failures.options.clear();
    if (!image.wrong.empty()) failures.options.merge(image.options);
    image.wrong.merge(failures.tests);
    failures.tests = std::move(image.wrong);
    if (failures.tests.empty()) {
      std::filesystem::remove(path);
    } else {
      write_whole_file(path, failures_text(failures));
    }
  } catch (const std::runtime_error&) {
    // An image may lie in a read-only folder. With no record, --failed passes nothing.
    if (!image.earlier.tests.empty())
      warn({failures_path(image.path, image.record).native()},
           "the file cannot be replaced, so --failed follows an earlier run");
  }

  std::vector<ImageChanges> images_;
};

}  // namespace

std::string LastFailures::layout_for(const std::vector<std::string_view>& names) const {
  if (targets.empty()) return "";
  std::string layout;
  std::map<std::string_view, size_t> seen;
  for (const std::string_view name : names) {
    const auto found = targets.find(name);
    const size_t earlier = seen[name]++;
    layout +=
        found != targets.end() && earlier < found->second.size() ? found->second[earlier] : first_target;
  }
  return layout;
}

LastFailures read_last_failures(const std::string& image, FailureRecord record) {
  const std::string path = failures_path(image, record);
  LastFailures failures;
  if (std::error_code missing; !std::filesystem::is_regular_file(path, missing)) return failures;
  std::string text;
  try {
    text = read_file(path);
  } catch (const InputError&) {
    if (std::error_code missing; std::filesystem::exists(path, missing)) text = "unreadable";
  }
  for (const std::string_view line : split(text, "\n")) {
    const std::string_view key = line.substr(0, line.find(' '));
    const std::string_view value = trim(line.substr(key.size()));
    const auto* verdict = std::ranges::find(verdict_names, key);
    if (key == "seed") {
      std::from_chars(value.begin(), value.end(), failures.seed.emplace());
    } else if (key == "generate") {
      std::from_chars(value.begin(), value.end(), failures.generated);
    } else if (key == "before") {
      failures.before.insert(unquote(value).value_or(""));
    } else if (const size_t end = value.find(' ');
               key == "on" && end != npos && std::ranges::all_of(value.substr(0, end), [](unsigned char c) {
                 return std::isalpha(c) != 0;
               })) {
      failures.targets.emplace(unquote(value.substr(end + 1)).value_or(""), value.substr(0, end));
    } else if (key == "mixed") {
      failures.has_mixed_targets = true;
    } else if (key.starts_with("--")) {
      failures.options.emplace(key, unquote(value).value_or(""));
    } else {
      // A damaged line may have named any test.
      const bool is_known = verdict != verdict_names.end();
      failures.tests.emplace(
          is_known ? unquote(value).value_or("") : "",
          is_known ? static_cast<Verdict>(verdict - verdict_names.begin()) : Verdict::not_run);
    }
  }
  return failures;
}

std::unique_ptr<Listener> make_failure_recorder(std::vector<RecordedImage> images) {
  return std::make_unique<FailureRecorder>(std::move(images));
}

}  // namespace manx
