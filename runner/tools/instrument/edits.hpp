// edits.hpp: changes to one file's text, which may lie within each other and leave every line where it was.
#pragma once
#include <cstddef>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace manx::instrument {

// Offsets of bytes in a file.
struct Range {
  size_t begin = 0;
  size_t end = 0;

  auto operator<=>(const Range&) const = default;
  [[nodiscard]] bool holds(Range inner) const { return begin <= inner.begin && inner.end <= end; }
  [[nodiscard]] std::string_view in(std::string_view text) const { return text.substr(begin, end - begin); }
};

// New text has no line breaks. Two ranges must be apart, or one must hold the other.
class Edits {
 public:
  // Of equal ranges, the one that was given first is the outer one. An empty range lies between whatever
  // ends there and whatever begins there.
  void wrap(Range range, std::string before, std::string after);
  void insert(size_t offset, std::string text) { wrap({offset, offset}, std::move(text), ""); }

  // Edits within the range are dropped, and its line breaks are kept.
  void replace(Range range, std::string text);

  [[nodiscard]] bool empty() const { return edits_.empty(); }

  // Throws std::invalid_argument if ranges cross, or lie outside the text.
  [[nodiscard]] std::string apply(std::string_view text) const;

 private:
  struct Edit {
    Range range;
    std::string before;
    std::string after;
    bool replaces = false;
  };

  std::vector<Edit> edits_;
};

// By the real path of each file.
using FileEdits = std::map<std::string, Edits>;

}  // namespace manx::instrument
