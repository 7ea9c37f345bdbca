// html_rows.hpp: writes a page whose tables have a row for each test and a column for each platform.
//
// There may be a million rows, so they are formatted directly, which is much faster than a template.
#pragma once
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "report/excerpts.hpp"
#include "report/matrix.hpp"
#include "report/page_history.hpp"
#include "system/output_file.hpp"

namespace manx {

class TableWriter {
 public:
  enum class Look : uint8_t { closed, open, under_heading };

  TableWriter(const Matrix& matrix, const std::vector<ImageInfo>& images, const PageHistory& history,
              WholeFile& file)
      : matrix_(matrix), images_(images), history_(history), file_(file) {}

  void add_markup(std::string_view markup) { page_ += markup; }
  // With `has_counts`, each platform's heading says how many of all the tests passed there.
  void begin(std::string_view first_heading, bool has_counts);
  // The browser lays out only the groups of rows that are in view. A new one may start here.
  void allow_new_group();
  void add(const Matrix::Row& row, Look look);
  void add_row(std::string_view markup);
  void end() { page_ += "</tbody>\n</table>\n"; }
  void add_scope_of_history();
  void commit();

 private:
  // Every argument is escaped.
  template <class... Texts>
  void put(std::string_view markup, const Texts&... texts);
  [[nodiscard]] bool has_more_to_tell(const Result& result) const;
  void add_summary(const Matrix::Row& row);
  void add_captions(const Matrix::Row& row);
  void add_block(std::string_view title, std::string_view text);
  void add_details(const Result& result);
  void flush();

  const Matrix& matrix_;
  const std::vector<ImageInfo>& images_;
  const PageHistory& history_;
  WholeFile& file_;
  std::string page_;
  size_t rows_in_group_ = 0;
  Excerpts excerpts_;
};

}  // namespace manx
