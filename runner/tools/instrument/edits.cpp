#include "tools/instrument/edits.hpp"

#include <algorithm>
#include <stdexcept>
#include <tuple>
#include <utility>

namespace manx::instrument {

void Edits::wrap(Range range, std::string before, std::string after) {
  edits_.push_back({range, std::move(before), std::move(after)});
}

void Edits::replace(Range range, std::string text) { edits_.push_back({range, std::move(text), "", true}); }

std::string Edits::apply(std::string_view text) const {
  std::vector<const Edit*> sorted;
  sorted.reserve(edits_.size());
  for (const Edit& edit : edits_) sorted.push_back(&edit);
  std::ranges::stable_sort(sorted, {}, [](const Edit* edit) {
    return std::tuple(edit->range.begin, edit->range.begin != edit->range.end, ~edit->range.end);
  });

  std::string result;
  size_t copied = 0;
  const auto copy_to = [&](size_t offset) {
    result += Range{copied, offset}.in(text);
    copied = offset;
  };
  std::vector<const Edit*> open;
  const auto close_to = [&](size_t offset) {
    for (; !open.empty() && open.back()->range.end <= offset; open.pop_back()) {
      copy_to(open.back()->range.end);
      result += open.back()->after;
    }
  };
  for (const Edit* edit : sorted) {
    const Range range = edit->range;
    if (range.end <= copied && range.begin < copied) continue;
    close_to(range.begin);
    if (range.begin < copied || range.end < range.begin ||
        range.end > (open.empty() ? text.size() : open.back()->range.end))
      throw std::invalid_argument("the ranges of two edits cross");
    copy_to(range.begin);
    result += edit->before;
    if (edit->replaces) {
      result.append(static_cast<size_t>(std::ranges::count(range.in(text), '\n')), '\n');
      copied = range.end;
    }
    open.push_back(edit);
  }
  close_to(text.size());
  copy_to(text.size());
  return result;
}

}  // namespace manx::instrument
