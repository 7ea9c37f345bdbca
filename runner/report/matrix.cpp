#include "report/matrix.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <unordered_map>

#include "report/disagreements.hpp"
#include "report/result_text.hpp"

namespace manx {
namespace {

std::string key_of(std::string_view test, std::string_view file) {
  return std::string(test).append("\n").append(file_name(file));
}

// A board that cannot start leaves many tests not run, and real failures must not sink among them.
int urgency(Verdict verdict) {
  return blames_test(verdict) ? 3 : verdict == Verdict::error ? 2 : verdict == Verdict::not_run ? 1 : 0;
}

std::vector<Matrix::Row> make_rows(const std::deque<Result>& results, bool has_several_images) {
  std::vector<Matrix::Row> rows;
  std::unordered_map<std::string, size_t> indexes(results.size());
  Disagreements disagreements;
  for (const Result& result : results) {
    const auto [found, is_new] = indexes.try_emplace(key_of(result.test, result.file), rows.size());
    Matrix::Row& row = is_new ? rows.emplace_back() : rows[found->second];
    row.results.push_back(&result);
    if (urgency(result.verdict) > urgency(row.worst) || is_new) row.worst = result.verdict;
    if (has_several_images) disagreements.add(result);
  }
  for (const Disagreements::Test& test : disagreements.find())
    rows[indexes.at(key_of(test.name, test.file))].differs = true;
  std::ranges::stable_sort(rows, std::greater(), [](const Matrix::Row& row) { return urgency(row.worst); });
  return rows;
}

std::set<std::string_view> boards_with_rival_images(const std::vector<ImageInfo>& images,
                                                    const std::vector<Matrix::Row>& rows) {
  std::set<std::string_view> boards;
  for (const Matrix::Row& row : rows) {
    std::map<std::string_view, size_t> first_image;
    for (const Result* result : row.results) {
      const std::string& board = images[result->image].board;
      if (!result->suite.empty() &&
          first_image.try_emplace(board, result->image).first->second != result->image)
        boards.insert(board);
    }
  }
  return boards;
}

}  // namespace

std::vector<std::optional<Verdict>> Matrix::cells_of(const Row& row) const {
  std::vector<std::optional<Verdict>> cells(columns.size());
  for (const Result* result : row.results) {
    std::optional<Verdict>& cell = cells[column_of_image[result->image]];
    if (!cell || severity(result->verdict) > severity(*cell)) cell = result->verdict;
  }
  return cells;
}

Matrix lay_out(const std::vector<ImageInfo>& images, const std::deque<Result>& results) {
  Matrix matrix{.rows = make_rows(results, images.size() > 1)};
  const std::set<std::string_view> split_boards = boards_with_rival_images(images, matrix.rows);
  const std::vector<std::string> labels = image_labels(images);
  for (size_t index = 0; index < images.size(); ++index) {
    const std::string& name =
        split_boards.contains(images[index].board) ? labels[index] : images[index].board;
    const auto column = std::ranges::find(matrix.columns, name);
    matrix.column_of_image.push_back(static_cast<size_t>(column - matrix.columns.begin()));
    if (column == matrix.columns.end()) matrix.columns.push_back(name);
  }
  for (Matrix::Row& row : matrix.rows) {
    std::ranges::stable_sort(row.results, {},
                             [&](const Result* result) { return matrix.column_of_image[result->image]; });
  }
  return matrix;
}

}  // namespace manx
