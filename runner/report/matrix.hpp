// matrix.hpp: results laid out by test and platform.
#pragma once
#include <deque>

#include "events/events.hpp"

namespace manx {

struct Matrix {
  struct Row {
    std::vector<const Result*> results;  // of one test, in the order of the columns
    bool went_wrong = false;
    bool differs = false;  // between platforms
  };

  std::vector<std::string> columns;
  std::vector<size_t> column_of_image;
  std::vector<Row> rows;  // those that went wrong come first
};

// The images of one board share a column, unless two of them hold the same test.
Matrix lay_out(const std::vector<ImageInfo>& images, const std::deque<Result>& results);

}  // namespace manx
