#include "report/requirements.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <set>
#include <span>
#include <unordered_map>
#include <utility>

#include "plan/csv.hpp"
#include "plan/lines.hpp"
#include "support/error.hpp"
#include "support/text.hpp"
#include "support/typed_text.hpp"
#include "system/notices.hpp"

namespace manx {
namespace {

// The likeliest come first. Only letters are compared, so "Req. ID" is "reqid".
constexpr std::string_view id_headings[] = {"requirementid", "reqid",  "issuekey",    "id",  "identifier",
                                            "key",           "tag",    "requirement", "req", "reference",
                                            "ref",           "number", "no"};
constexpr std::string_view text_headings[] = {"requirementtext", "text",        "requirement",
                                              "objecttext",      "statement",   "title",
                                              "summary",         "description", "name"};

size_t column_headed(const CsvRow& row, std::span<const std::string_view> headings, size_t taken = npos) {
  std::vector<std::string> names;
  for (const std::string& cell : row.cells) {
    std::string& name = names.emplace_back(lower_case(cell));
    // The digits stay, since REQ-1 is no heading.
    std::erase_if(name, [](unsigned char c) { return std::isalnum(c) == 0; });
  }
  if (taken != npos) names[taken].clear();
  for (const std::string_view heading : headings) {
    if (const auto found = std::ranges::find(names, heading); found != names.end())
      return static_cast<size_t>(found - names.begin());
  }
  return npos;
}

std::string_view cell_at(const CsvRow& row, size_t column) {
  return column < row.cells.size() ? trim_blanks(row.cells[column]) : "";
}

bool is_filled(const std::string& cell) { return !trim_blanks(cell).empty(); }

class RequirementsReader {
 public:
  RequirementsReader(std::string_view text, std::string_view file)
      : file_(file), lines_(lines_of_list(text, file)) {}

  std::vector<Requirement> read() {
    find_header();
    const std::span below = std::span(lines_).subspan(static_cast<size_t>(header_.line - 1));
    const int bad_line = read_csv_rows(below, delimiter_, header_.line, [&](const CsvRow& row) {
      take(row);
      return true;
    });
    if (bad_line != 0) {
      throw InputError({file_, bad_line}, "a quote is misplaced, or is never closed",
                       "put the whole cell in quotes, and write each quote inside it twice");
    }
    if (requirements_.empty())
      throw InputError({file_, header_.line}, "there is no requirement below the header",
                       "add a row for each");
    refuse_lost_rows();
    return std::move(requirements_);
  }

 private:
  // A title may be "Requirement" too, so a row that also names the text is preferred.
  void find_header() {
    constexpr size_t max_header_lines = 5;
    int best = 0;
    for (size_t index = 0; index < std::min(lines_.size(), max_lines_above_header); ++index) {
      const std::span lines =
          std::span(lines_).subspan(index, std::min(max_header_lines, lines_.size() - index));
      for (const char delimiter : {',', ';', '\t'}) {
        read_csv_rows(lines, delimiter, static_cast<int>(index) + 1, [&](CsvRow& row) {
          const size_t id = column_headed(row, id_headings);
          if (id == npos) return false;
          const size_t text = column_headed(row, text_headings, id);
          const int score = text != npos ? 3 : std::ranges::count_if(row.cells, is_filled) > 1 ? 2 : 1;
          if (score <= best) return false;
          best = score;
          delimiter_ = delimiter;
          id_column_ = id;
          text_column_ = text != npos ? text : id + 1;
          header_ = std::move(row);
          return false;
        });
      }
    }
    if (best == 0) {
      throw InputError({file_}, "no row is a header with a column named ID",
                       "add a header above the requirements, such as: ID,Text");
    }
  }

  void take(const CsvRow& row) {
    const std::string_view cell = cell_at(row, id_column_);
    // A long table may repeat its header.
    if (lower_case(cell) == lower_case(cell_at(header_, id_column_))) return;
    note_swallowed_rows(row);
    if (cell.empty()) {
      if (std::ranges::any_of(row.cells, is_filled)) unnamed_.push_back(row.line);
      return;
    }
    Requirement requirement{printable(cell), printable(cell_at(row, text_column_)), row.line};
    // Typed by hand, the last cell may hold commas and lack its quotes.
    for (size_t more = text_column_ + 1; text_column_ + 1 == header_.cells.size() && more < row.cells.size();
         ++more) {
      if (is_filled(row.cells[more]))
        requirement.text += fmt::format("{} {}", delimiter_, printable(row.cells[more]));
    }
    const auto [first, is_new] = lines_by_key_.try_emplace(requirement_key(cell), row.line);
    if (!is_new) {
      throw InputError({file_, row.line},
                       fmt::format("the ID '{}' is already in line {}", abridge(cell), first->second),
                       "give each requirement an ID of its own");
    }
    if (std::string series = series_of(cell); !series.empty()) series_.insert(std::move(series));
    requirements_.push_back(std::move(requirement));
  }

  // Two stray quotes, such as ditto marks, make one cell of all the rows between them.
  void note_swallowed_rows(const CsvRow& row) {
    for (const std::string& cell : row.cells) {
      for (size_t end = cell.find('\n'); end != npos;) {
        const size_t start = end + 1;
        end = cell.find('\n', start);
        const std::string_view line = std::string_view(cell).substr(start, end - start);
        if (line.find(delimiter_) != npos) note_id_in(line, row.line, swallowed_);
      }
    }
  }

  using PlacedIds = std::vector<std::pair<int, std::string>>;

  void note_id_in(std::string_view line, int number, PlacedIds& ids) const {
    read_csv_rows({&line, 1}, delimiter_, number, [&](const CsvRow& row) {
      ids.emplace_back(number, cell_at(row, id_column_));
      return false;
    });
  }

  // A requirement that is left out in silence would make the others look complete.
  void refuse_lost_rows() const {
    const auto refuse = [&](const PlacedIds& ids, std::string_view why, std::string_view next) {
      for (const auto& [line, id] : ids) {
        // With a space, it is more likely a title or a sentence.
        if (!contains(id, " ") && series_.contains(series_of(id)) &&
            !lines_by_key_.contains(requirement_key(id)))
          throw InputError({file_, line}, fmt::format("{} would be lost, since {}", abridge(id), why), next);
      }
    };
    PlacedIds above;
    for (int line = 1; line < header_.line; ++line)
      note_id_in(lines_[static_cast<size_t>(line - 1)], line, above);
    refuse(above, "it stands above the header", "move it below the header");
    refuse(swallowed_, "a quote here makes one cell of several rows", "remove the stray quotes");
    if (unnamed_.empty()) return;
    warn({file_, unnamed_.front()},
         fmt::format("left out {} with no ID, from this one on", count_of(unnamed_.size(), "row")),
         "give an ID to each that is a requirement");
  }

  std::string_view file_;
  std::vector<std::string_view> lines_;
  char delimiter_ = ',';
  CsvRow header_;
  size_t id_column_ = 0;
  size_t text_column_ = 0;
  std::vector<Requirement> requirements_;
  std::unordered_map<std::string, int> lines_by_key_;
  std::set<std::string> series_;
  std::vector<int> unnamed_;  // the lines of rows with no ID
  PlacedIds swallowed_;
};

}  // namespace

std::vector<Requirement> parse_requirements(std::string_view text, std::string_view file) {
  return RequirementsReader(text, file).read();
}

std::string requirement_key(std::string_view id_or_tag) {
  std::string key = lower_case(with_plain_signs(id_or_tag.substr(id_or_tag.starts_with('@') ? 1 : 0)));
  std::ranges::replace(key, ' ', '_');
  return key;
}

std::string series_of(std::string_view id_or_tag) {
  const std::string key = requirement_key(id_or_tag);
  const size_t end = key.find_first_of("0123456789-_.:");
  if (end == npos) return "";
  if (end != 0) return key.substr(0, end);
  return key.find_first_not_of("0123456789.") == npos ? "#" : "";
}

}  // namespace manx
