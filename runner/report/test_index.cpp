#include "report/test_index.hpp"

#include <algorithm>

#include "plan/pattern.hpp"
#include "support/nearest.hpp"

namespace manx {

TestIndex::TestIndex(const Matrix& matrix) {
  for (const Matrix::Row& row : matrix.rows) entries_.emplace_back(row.results[0]->test, &row);
  std::ranges::sort(entries_);
}

std::vector<const Matrix::Row*> TestIndex::find(const std::string& pattern) const {
  const bool is_glob = is_glob_or_tag(pattern);
  const auto names = [&](std::string_view name) {
    return name == pattern || (is_glob && matches_glob(pattern, name));
  };
  const std::string_view start = std::string_view(pattern).substr(0, pattern.find_first_of("*?["));
  std::vector<const Matrix::Row*> rows;
  for (auto entry = std::ranges::lower_bound(entries_, start, {}, &Entry::first);
       entry != entries_.end() && entry->first.starts_with(start); ++entry) {
    const std::string_view name = entry->first;
    // A second test of one name has "#2" after it.
    const std::string_view base = name.substr(0, name.find_first_of("(<#"));
    if (names(name) || (base != name && (names(base) || names(name.substr(0, name.find('('))))))
      rows.push_back(entry->second);
  }
  return rows;
}

std::string TestIndex::nearest(std::string_view name) const {
  Nearest nearest(name);
  for (const Entry& entry : entries_) nearest.consider(entry.first);
  return nearest.best();
}

}  // namespace manx
