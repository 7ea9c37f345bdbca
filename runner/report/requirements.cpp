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

namespace manx {
namespace {

// The likeliest come first. Only letters are compared, so "Req. ID" is "reqid".
constexpr std::string_view id_headings[] = {"requirementid", "reqid",  "issuekey",    "id",  "identifier",
                                            "key",           "tag",    "requirement", "req", "reference",
                                            "ref",           "number", "no"};
constexpr std::string_view text_headings[] = {"requirementtext", "text",        "requirement",
                                              "objecttext",      "statement",   "title",
                                              "summary",         "description", "name"};
constexpr std::string_view section_headings[] = {"section", "chapter", "heading", "objectheading"};
constexpr std::string_view tests_heading = "tests";

std::vector<std::string> headings_in(const CsvRow& row) {
  std::vector<std::string> names;
  for (const std::string& cell : row.cells) {
    std::string& name = names.emplace_back(lower_case(cell));
    // The digits stay, since REQ-1 is no heading.
    std::erase_if(name, [](unsigned char c) { return std::isalnum(c) == 0; });
  }
  return names;
}

size_t column_headed(const CsvRow& row, std::span<const std::string_view> headings, size_t taken = npos) {
  std::vector<std::string> names = headings_in(row);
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

// A name may hold commas and spaces inside its brackets, as in led.set(3, 8), or be in quotes.
void add_test_names(std::string_view cell, std::vector<std::string>& names) {
  size_t start = 0;
  const auto add_up_to = [&](size_t end) {
    std::string_view name = trim_blanks(cell.substr(start, end - start));
    if (name.size() > 2 && name.starts_with('"') && name.ends_with('"'))
      name = name.substr(1, name.size() - 2);
    if (!name.empty()) names.push_back(printable(name));
    start = end + 1;
  };
  size_t round = 0;
  size_t angled = 0;
  for (size_t at = 0; at < cell.size(); ++at) {
    const char c = cell[at];
    if (c == '"') at = std::min(closing_quote(cell, at), cell.size());
    if (c == '(') ++round;
    if (c == ')' && round != 0) --round;
    // Among arguments, these are operators.
    if (c == '<' && round == 0) ++angled;
    if (c == '>' && round == 0 && angled != 0) --angled;
    if (round + angled == 0 && contains(" \t\r\n,;", {&c, 1})) add_up_to(at);
  }
  if (start < cell.size()) add_up_to(cell.size());
}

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
    headings_ = headings_in(header_);
    while (text_column_ < headings_.size() && headings_[text_column_] == tests_heading) ++text_column_;
  }

  void take(const CsvRow& row) {
    const std::string_view cell = cell_at(row, id_column_);
    // A long table may repeat its header.
    if (lower_case(cell) == lower_case(cell_at(header_, id_column_))) return;
    note_swallowed_rows(row);
    if (cell.empty() && is_only_a_heading(row)) return;
    Requirement requirement{printable(cell), printable(cell_at(row, text_column_)), row.line, tests_in(row)};
    // Typed by hand, the last cell may hold commas and lack its quotes.
    for (size_t more = text_column_ + 1; text_column_ + 1 == header_.cells.size() && more < row.cells.size();
         ++more) {
      if (is_filled(row.cells[more]))
        requirement.text += fmt::format("{} {}", delimiter_, printable(row.cells[more]));
    }
    if (cell.empty()) return requirements_.push_back(std::move(requirement));
    const auto [first, is_new] = lines_by_key_.try_emplace(requirement_key(cell), row.line);
    if (!is_new) {
      throw InputError({file_, row.line},
                       fmt::format("the ID '{}' is already in line {}", abridge(cell), first->second),
                       "give each requirement an ID of its own");
    }
    if (std::string series = series_of(cell); !series.empty()) series_.insert(std::move(series));
    requirements_.push_back(std::move(requirement));
  }

  // Any other row with no ID may be a requirement, which must not be left out.
  [[nodiscard]] bool is_only_a_heading(const CsvRow& row) const {
    for (size_t at = 0; at < row.cells.size(); ++at) {
      const bool is_heading =
          at < headings_.size() && std::ranges::count(section_headings, headings_[at]) != 0;
      if (is_filled(row.cells[at]) && !is_heading) return false;
    }
    return true;
  }

  [[nodiscard]] std::vector<std::string> tests_in(const CsvRow& row) const {
    std::vector<std::string> names;
    const auto first = static_cast<size_t>(std::ranges::find(headings_, tests_heading) - headings_.begin());
    if (first == headings_.size()) return names;
    for (size_t at = 0; at < row.cells.size(); ++at) {
      if (!is_filled(row.cells[at])) continue;
      // A list of tests that lacks its quotes would lose all but the first to the columns after it.
      if (at > first && row.cells.size() > headings_.size()) {
        throw InputError({file_, row.line}, "this row has more cells than the header",
                         "put a list of tests in quotes, or put only spaces between them");
      }
      if (headings_[at] == tests_heading) add_test_names(row.cells[at], names);
    }
    return names;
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
  }

  std::string_view file_;
  std::vector<std::string_view> lines_;
  char delimiter_ = ',';
  CsvRow header_;
  std::vector<std::string> headings_;
  size_t id_column_ = 0;
  size_t text_column_ = 0;
  std::vector<Requirement> requirements_;
  std::unordered_map<std::string, int> lines_by_key_;
  std::set<std::string> series_;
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
