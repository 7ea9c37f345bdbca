// matrix.hpp: results laid out by test and platform.
#pragma once
#include <deque>
#include <optional>
#include <string>
#include <vector>

#include "events/events.hpp"

namespace manx {

struct Matrix {
  struct Row {
    std::vector<const Result*> results;  // of one test, in the order of the columns
    Verdict worst = Verdict::skip;
    bool differs = false;  // between platforms

    [[nodiscard]] bool went_wrong() const { return blames_test(worst) || is_unproved(worst); }
  };

  std::vector<std::string> columns;
  std::vector<size_t> column_of_image;
  std::vector<Row> rows;  // failures come first, then errors, then what did not run

  // The worst in each column, since a list may run a test twice.
  [[nodiscard]] std::vector<std::optional<Verdict>> cells_of(const Row& row) const;
};

// The images of one board share a column, unless two of them hold the same test.
Matrix lay_out(const std::vector<ImageInfo>& images, const std::deque<Result>& results);

}  // namespace manx
