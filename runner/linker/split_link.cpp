#include "linker/split_link.hpp"

#include <fmt/format.h>
#include <manx/detail/records.h>

#include <algorithm>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <iterator>
#include <set>
#include <string_view>
#include <tuple>
#include <utility>
#include <vector>

#include "image/parts.hpp"
#include "image/symbol_names.hpp"
#include "linker/overflow.hpp"
#include "linker/recompiler.hpp"
#include "linker/table_entries.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace manx::linking {
namespace {

class SplitLink {
 public:
  SplitLink(Words words, std::string output) : words_(std::move(words)), output_(std::move(output)) {
    read_tests();
    sort_tests();
  }

  ~SplitLink() {
    std::error_code ignored;
    std::filesystem::remove_all(scratch(), ignored);
  }

  CapturedRun link(const std::string& overflow) {
    for (size_t first = 0; first != order_.size() || ends_.empty(); first = ends_.back()) {
      if (ends_.size() == max_parts)
        throw InputError({output_}, fmt::format("it needs more than {} parts", max_parts),
                         "build it with -Os");
      ends_.push_back(end_of_part(first));
    }
    // The first comes last, so that a link that is cut short leaves no image.
    CapturedRun run;
    for (size_t part = ends_.size(); part != 0 && run.status == 0; --part)
      run = link_range(part == 1 ? 0 : ends_[part - 2], ends_[part - 1],
                       path_of_part(output_, static_cast<unsigned>(part)));
    if (run.status == 0)
      run.output +=
          fmt::format("note: {} is split into {} parts, since {}\n", output_, ends_.size(), overflow);
    return run;
  }

 private:
  struct TestFile {
    ObjectFile original;
    ObjectFile code;
    std::vector<TableEntry> entries;
  };
  using Key = std::tuple<int, std::string_view, uint32_t, std::string_view, std::string_view>;

  [[nodiscard]] std::string scratch() const { return folder_of_parts(output_) + "/trial"; }

  [[nodiscard]] LinkLine line_for(const std::string& output) const {
    Words words = words_;
    words.insert(words.end(), {"-o", output});
    return LinkLine(words);
  }

  void read_tests() {
    std::filesystem::create_directories(scratch());
    LinkLine line = line_for(scratch() + "/read");
    Recompiler recompiler(scratch(), line);
    const auto may_have_tests = [](std::string_view member, std::string_view bytes) {
      return member.empty() || has_text(bytes, MANX_SYMBOL_SEPARATOR);
    };
    for (const std::string& input : line.inputs()) {
      for (const ObjectFile& object : read_objects(input, may_have_tests)) {
        link_id_ = link_id_ * 31 + std::hash<std::string>()(object.bytes);
        if (!has_text(object.bytes, MANX_SYMBOL_SEPARATOR)) continue;
        ObjectFile code = recompiler.machine_code(object);
        std::vector<TableEntry> entries = table_entries(code.bytes);
        if (!entries.empty()) files_.push_back({object, std::move(code), std::move(entries)});
      }
    }
    std::ranges::reverse(files_);
  }

  static std::string_view suite_of(const TableEntry& entry) {
    return std::string_view(entry.name).substr(0, entry.name.find(MANX_SYMBOL_SEPARATOR));
  }

  // A scenario needs one part, so the steps come first, and then the tests that it may mix with them.
  [[nodiscard]] Key key_of(const TableEntry& entry) const {
    const int rank = entry.kind == *MANX_RECORD_STEP                ? 0
                     : suites_with_steps_.contains(suite_of(entry)) ? 1
                                                                    : 2;
    return {rank, rank == 2 ? std::string_view(entry.file) : suite_of(entry), entry.line, entry.name,
            entry.text};
  }

  void sort_tests() {
    std::set<Key> keys;
    for (const TestFile& file : files_) {
      for (const TableEntry& entry : file.entries) {
        if (entry.kind == *MANX_RECORD_STEP) suites_with_steps_.insert(suite_of(entry));
      }
    }
    for (const TestFile& file : files_) {
      for (const TableEntry& entry : file.entries) keys.insert(key_of(entry));
    }
    order_.assign(keys.begin(), keys.end());
  }

  CapturedRun link_range(size_t first, size_t end, const std::string& output) {
    LinkLine line = line_for(scratch() + "/image");
    for (const TestFile& file : files_) {
      ObjectFile code = file.code;
      for (const TableEntry& entry : file.entries) {
        const auto place =
            static_cast<size_t>(std::ranges::lower_bound(order_, key_of(entry)) - order_.begin());
        const auto part = static_cast<unsigned>(std::ranges::upper_bound(ends_, place) - ends_.begin()) + 1;
        if (place < first || place >= end)
          cut_entry(code.bytes, entry, part_mark(part, static_cast<uint16_t>(link_id_)));
      }
      line.replace(file.original, code, {});
    }
    CapturedRun run = line.link();
    last_overflow_ = describe_overflow(line, run);
    if (run.status == 0 && !output.empty()) std::filesystem::rename(line.output(), output);
    return run;
  }

  // Empty if they fit. Any other error comes again in the last links.
  std::string overflow_of(size_t first, size_t end) {
    link_range(first, end, "");
    return last_overflow_;
  }

  // It stops within an eighth of the most that fit, which saves most of the links.
  size_t end_of_part(size_t first) {
    size_t fitting = 0;
    size_t too_many = order_.size() - first;
    if (first != 0 && overflow_of(first, order_.size()).empty()) return order_.size();
    while (too_many > fitting + 1 + fitting / 8) {
      const size_t count = (fitting + too_many) / 2;
      (overflow_of(first, first + count).empty() ? fitting : too_many) = count;
    }
    if (fitting != 0) return first + fitting;
    if (const std::string overflow = overflow_of(first, first); !overflow.empty() || order_.empty()) {
      throw InputError({output_}, "it does not fit even with no test: " + overflow,
                       "build it with -Os, or link less of the firmware");
    }
    const std::string_view name = std::get<3>(order_[first]);
    throw InputError(
        {output_},
        fmt::format("{} does not fit even alone: {}", written_name(name).value_or(std::string(name)),
                    overflow_of(first, first + 1)),
        "make that test smaller, or build it with -Os");
  }

  Words words_;
  std::string output_;
  std::vector<TestFile> files_;  // in the order in which they may be replaced
  std::set<std::string_view> suites_with_steps_;
  std::vector<Key> order_;
  std::vector<size_t> ends_;  // of each part, in order_
  std::string last_overflow_;
  size_t link_id_ = 0;
};

}  // namespace

void remove_later_parts(const std::string& output) {
  const std::string folder = folder_of_parts(output);
  if (!std::filesystem::is_directory(folder)) return;
  for (unsigned part = 2; part <= max_parts; ++part) std::filesystem::remove(path_of_part(output, part));
  std::error_code has_other_files;
  std::filesystem::remove(folder, has_other_files);
}

CapturedRun link_in_parts(const Words& words, const std::string& output, const std::string& overflow) {
  return SplitLink(words, output).link(overflow);
}

}  // namespace manx::linking
