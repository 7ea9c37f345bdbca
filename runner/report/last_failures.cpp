#include "report/last_failures.hpp"

#include <fmt/format.h>

#include <algorithm>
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

std::filesystem::path failures_path(const std::string& image) {
  const std::filesystem::path path(image);
  return path.parent_path() / ('.' + path.filename().native() + ".manx-failed");
}

std::string failures_text(const LastFailures& failures) {
  std::string text = failures.seed ? fmt::format("seed {}\n", *failures.seed) : "";
  if (failures.generated != 0) text += fmt::format("generate {}\n", failures.generated);
  for (const auto& [name, value] : failures.options) text += fmt::format("{} {}\n", name, quote(value));
  for (const auto& [name, verdict] : failures.tests)
    text += fmt::format("{} {}\n", name_of(verdict), quote(name));
  for (const std::string& name : failures.before) text += fmt::format("before {}\n", quote(name));
  return text;
}

class FailureRecorder : public Listener {
 public:
  explicit FailureRecorder(std::vector<RecordedImage> images) {
    for (RecordedImage& image : images) {
      LastFailures earlier = read_last_failures(image.path);
      images_.push_back({std::move(image), std::move(earlier)});
    }
  }

  void on_start(const RunStart& /*start*/) override {}
  void on_problem(const Problem& /*problem*/) override {}

  void on_result(const Result& result) override {
    if (result.image >= images_.size()) return;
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
  static bool has_all(const std::vector<std::string_view>& planned, const LastFailures& failures) {
    if (failures.before.empty()) return true;
    const std::set<std::string_view> names(planned.begin(), planned.end());
    return std::ranges::all_of(failures.before,
                               [&](const std::string& name) { return names.contains(name); });
  }

  static void note_tests_before(const ImageChanges& image, const std::vector<std::string_view>& planned,
                                LastFailures& failures) {
    std::set<std::string_view> failed;
    for (const auto& [name, verdict] : image.wrong) {
      if (blames_test(verdict)) failed.insert({name, std::string_view(name).substr(0, name.find('('))});
    }
    auto next = std::find_if(planned.rbegin(), planned.rend(),
                             [&](std::string_view name) { return failed.contains(name); });
    if (next == planned.rend()) return;
    while (++next != planned.rend()) failures.before.emplace(*next);
  }

  // Under CTest, the other tests of the image run side by side with this one.
  static void store(ImageChanges& image) try {
    const std::filesystem::path path = failures_path(image.path);
    const Descriptor turn = lock_file(std::filesystem::absolute(path).parent_path());
    LastFailures failures = read_last_failures(image.path);
    const std::vector<std::string_view> planned = image.planned();
    if (image.is_whole && !image.is_provisional) {
      if (!image.keeps_earlier) failures = {};
      failures.tests.clear();
    } else if (!image.is_provisional && has_all(planned, failures)) {
      for (const std::string& name : image.mended) failures.tests.erase(name);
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
      warn({failures_path(image.path).native()},
           "the file cannot be replaced, so --failed follows an earlier run");
  }

  std::vector<ImageChanges> images_;
};

}  // namespace

LastFailures read_last_failures(const std::string& image) {
  const std::string path = failures_path(image);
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
