// test_index.hpp: finds the rows of a matrix by the name or glob that a requirement gives.
//
// The names are sorted, so a glob is tried only on those that start as it does.
#pragma once
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "report/matrix.hpp"

namespace manx {

class TestIndex {
 public:
  // `matrix` must outlive it.
  explicit TestIndex(const Matrix& matrix);

  // As with -t, a test's name also stands for all its cases, rows and types.
  [[nodiscard]] std::vector<const Matrix::Row*> find(const std::string& pattern) const;

  // Empty if there is no test.
  [[nodiscard]] std::string nearest(std::string_view name) const;

 private:
  using Entry = std::pair<std::string_view, const Matrix::Row*>;

  std::vector<Entry> entries_;
};

}  // namespace manx
