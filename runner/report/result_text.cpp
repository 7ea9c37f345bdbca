#include "report/result_text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

namespace manx {
namespace {

std::string backtrace_text(const std::vector<StackFrame>& frames) {
  std::string text;
  for (size_t index = 0; index < frames.size();) {
    const std::string line = describe(frames[index]);
    size_t count = 1;
    while (index + count < frames.size() && describe(frames[index + count]) == line) ++count;
    text += count == 1 ? fmt::format("    {}\n", line) : fmt::format("    {}, {} times\n", line, count);
    index += count;
  }
  return text;
}

}  // namespace

std::string failure_text(const Result& result, std::string_view label, std::string_view error_word) {
  std::string text;
  const auto add = [&](std::string_view file, int line, std::string_view message) {
    if (!file.empty()) text += fmt::format("{}:{}: ", shown_path(file), line);
    text += fmt::format("{} {}{}: {}\n", error_word, result.test, label, message);
  };
  for (const Failure& failure : result.failures) add(failure.file, failure.line, failure.message);
  text += backtrace_text(result.backtrace);
  if (!result.reason.empty())
    add(result.file, result.line, fmt::format("{}: {}", name_of(result.verdict), result.reason));
  return text;
}

std::string headline(const Result& result) {
  if (result.failures.empty()) return result.reason.substr(0, result.reason.find('\n'));
  const bool has_crashed = result.verdict == Verdict::fault || result.verdict == Verdict::timeout;
  const std::string& message = (has_crashed ? result.failures.back() : result.failures.front()).message;
  return message.substr(0, message.find('\n'));
}

std::vector<std::string> image_labels(const std::vector<ImageInfo>& images) {
  std::map<std::string_view, int> boards;
  for (const ImageInfo& image : images) ++boards[image.board];
  std::vector<std::string> labels;
  labels.reserve(images.size());
  for (const ImageInfo& image : images)
    labels.push_back(boards[image.board] == 1 ? image.board : std::string(shown_path(image.path)));
  return labels;
}

}  // namespace manx
