#include "tools/story/gherkin/parser.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "support/text.hpp"
#include "support/typed_text.hpp"
#include "tools/story/gherkin/lines.hpp"

namespace manx::story {
namespace {

constexpr size_t max_complaints = 10;
constexpr size_t max_columns = 1'000;

class GherkinParser {
 public:
  explicit GherkinParser(const Dialects& dialects) : dialects_(dialects), dialect_(&dialects.at("en")) {}

  ParsedFile parse(std::string_view text) {
    for (line_ = 1; !text.empty() && complaint_count_ < max_complaints; ++line_) {
      const std::string_view line = text.substr(0, text.find('\n'));
      text.remove_prefix(std::min(line.size() + 1, text.size()));
      fence_.empty() ? take(line) : take_in_doc_string(line);
    }
    if (!fence_.empty()) {
      complain("the file ends inside a doc string",
               fmt::format("close the one on line {} with {}", fence_line_, fence_));
    } else if (!tags_.empty() && text.empty()) {
      complain("the file ends after a tag", "put the tag above a feature, rule, scenario or examples");
    }
    return std::move(parsed_);
  }

 private:
  void complain(std::string cause, std::string next) {
    // Until a feature begins, the file may be in another language or no Gherkin at all, so one is enough.
    if (++complaint_count_ == 1 || parsed_.feature)
      parsed_.errors.push_back({line_, std::move(cause), std::move(next)});
  }

  void doubt(std::string_view text, std::string_view cause, std::string next) {
    if (parsed_.warnings.size() < max_complaints)
      parsed_.warnings.push_back({line_, fmt::format("'{}' {}", abridge(text), cause), std::move(next)});
  }

  void take(std::string_view whole_line) {
    const std::string_view line = trim_blanks(whole_line);
    if (line.empty()) {
      if (described_ != nullptr && !described_->description.empty()) ++blank_lines_;
    } else if (line[0] == '#') {
      take_comment(line);
    } else if (line[0] == '@') {
      take_tags(line);
    } else if (!take_keyword(line) && !take_row(line) && !take_fence(whole_line, line)) {
      described_ != nullptr ? describe(line)
                            : complain(fmt::format("'{}' cannot stand here", abridge(line)), advice(line));
    }
  }

  void take_comment(std::string_view line) {
    const std::optional<std::string_view> code = language_of(line);
    if (!code || parsed_.feature || !tags_.empty() || std::exchange(has_language_, true)) return;
    if (const auto found = dialects_.find(*code); found != dialects_.end()) {
      dialect_ = &found->second;
      return;
    }
    complain(fmt::format("the language '{}' is not known", abridge(*code)),
             "give --keywords with a gherkin-languages.json that has it");
  }

  void take_tags(std::string_view line) {
    const std::optional<std::vector<std::string>> tags = tags_of(line);
    if (!tags) return complain("a tag holds white space", "start each tag with @, and join its words with -");
    tags_.insert(tags_.end(), tags->begin(), tags->end());
    described_ = nullptr;
  }

  [[nodiscard]] bool may_come(LineKind kind) const {
    if (!parsed_.feature || kind == LineKind::feature) return !parsed_.feature && kind == LineKind::feature;
    if (kind == LineKind::background) return tags_.empty() && scenario_ == nullptr;
    if (kind == LineKind::examples) return scenario_ != nullptr && !section_->scenarios.empty();
    if (kind == LineKind::step) return tags_.empty() && scenario_ != nullptr && scenario_->examples.empty();
    return true;
  }

  bool take_keyword(std::string_view line) {
    const auto keyword = std::ranges::find_if(
        *dialect_, [&](const Keyword& word) { return line.starts_with(word.text) && may_come(word.kind); });
    if (keyword == dialect_->end()) return false;
    std::string rest(trim_blanks(line.substr(keyword->text.size())));
    table_is_closed_ = table_is_ragged_ = false;
    blank_lines_ = 0;
    described_ = open(keyword->kind);
    if (described_ == nullptr) {
      scenario_->steps.push_back(
          {line_, keyword->text, keyword->continues ? role_before() : keyword->role, std::move(rest)});
    } else {
      *described_ = {line_, keyword->text.substr(0, keyword->text.size() - 1), std::move(rest), "",
                     std::exchange(tags_, {})};
    }
    return true;
  }

  [[nodiscard]] Role role_before() const {
    if (!scenario_->steps.empty()) return scenario_->steps.back().role;
    for (const Section* section : {section_, static_cast<Section*>(feature_)}) {
      const std::optional<Scenario>& background = section->background;
      if (background && !background->steps.empty()) return background->steps.back().role;
    }
    return Role::unknown;
  }

  // Null for a step.
  Heading* open(LineKind kind) {
    switch (kind) {
      case LineKind::feature:
        return section_ = feature_ = &parsed_.feature.emplace();
      case LineKind::rule:
        scenario_ = nullptr;
        return section_ = &feature_->rules.emplace_back();
      case LineKind::background:
        return scenario_ = &section_->background.emplace();
      case LineKind::scenario:
        return scenario_ = &section_->scenarios.emplace_back();
      case LineKind::examples:
        return &scenario_->examples.emplace_back();
      case LineKind::step:
        break;
    }
    return nullptr;
  }

  [[nodiscard]] Sentence* open_step() const {
    return may_come(LineKind::step) && !scenario_->steps.empty() ? &scenario_->steps.back() : nullptr;
  }

  bool take_row(std::string_view line) {
    if (line[0] != '|' || scenario_ == nullptr || !tags_.empty() || table_is_closed_) return false;
    Sentence* step = open_step();
    if (step == nullptr && scenario_->examples.empty()) return false;
    if (step == nullptr) scenario_->examples.back().lines.push_back(line_);
    std::vector<Row>& table = step != nullptr ? step->table : scenario_->examples.back().table;
    table.push_back(cells_of(line));
    if (table.back().size() != table[0].size() && !std::exchange(table_is_ragged_, true)) {
      complain(fmt::format("the row has {}, and the table's first row has {}",
                           count_of(table.back().size(), "cell"), table[0].size()),
               R"(end each cell with |, and write \| for a bar inside one)");
    }
    if (table.back().size() > max_columns)
      complain(fmt::format("the row is over the limit of {} cells", max_columns), "split the table");
    const std::string_view rest = trim_blanks(line.substr(line.rfind('|') + 1));
    if (!rest.empty() && rest[0] != '#')
      doubt(rest, "follows the last bar, so it is no cell", "end the row with |");
    described_ = nullptr;
    return true;
  }

  bool take_fence(std::string_view whole_line, std::string_view line) {
    Sentence* step = open_step();
    if (step == nullptr || step->doc_string || !(line.starts_with("```") || line.starts_with(R"(""")")))
      return false;
    fence_ = line.substr(0, 3);
    fence_line_ = line_;
    fence_indent_ = static_cast<size_t>(line.data() - whole_line.data());
    table_is_closed_ = !step->table.empty();
    doc_string_ = &step->doc_string.emplace(DocString{"", std::string(trim_blanks(line.substr(3)))});
    return true;
  }

  void take_in_doc_string(std::string_view line) {
    if (trim_blanks(line).starts_with(fence_)) {
      fence_ = "";
      return;
    }
    if (line_ > fence_line_ + 1) doc_string_->content += '\n';
    doc_string_->content += doc_string_line(line, fence_indent_, fence_);
  }

  // The keyword that `line` would start with, but for its letter case, its colon or its kind of space, or in
  // a scenario but for a slip. "The" and "They" are a slip from "Then", and start many a description.
  [[nodiscard]] const Keyword* near_keyword(std::string_view line) const {
    const std::string lower = lower_case(with_plain_signs(line.substr(0, 100))) + ' ';
    const auto found = std::ranges::find_if(*dialect_, [&](const Keyword& word) {
      const std::string stem = lower_case(word.text.substr(0, word.text.find_last_not_of(": ") + 1));
      if (word.text == "* ") return false;
      if (lower.starts_with(stem) && contains(": ", lower.substr(stem.size(), 1))) return true;
      const bool may_slip = scenario_ != nullptr && word.role != Role::unknown && !lower.starts_with("the");
      return may_slip && is_slip_for(lower.substr(0, lower.find(' ')), stem);
    });
    return found == dialect_->end() ? nullptr : &*found;
  }

  void describe(std::string_view line) {
    const Keyword* near = near_keyword(line);
    const bool is_lost_step = near != nullptr && near->role != Role::unknown &&
                              (scenario_ != nullptr || with_plain_signs(line).starts_with(near->text));
    const bool is_lost_heading = near != nullptr && near->kind != LineKind::step && contains(line, ":");
    if (is_lost_step || is_lost_heading)
      doubt(line, "is read as a description, so it is never tested", advice(line));
    std::string& description = described_->description;
    description.append(std::exchange(blank_lines_, 0) + (description.empty() ? 0 : 1), '\n').append(line);
  }

  [[nodiscard]] std::string advice(std::string_view line) const {
    if (const Keyword* near = near_keyword(line); near != nullptr && !line.starts_with(near->text)) {
      if (with_plain_signs(line).starts_with(near->text)) return plain_sign_advice;
      return fmt::format("start the line with '{}'", near->text);
    }
    if (!parsed_.feature) return "start with a line like 'Feature: Dimming'";
    if (!tags_.empty()) return "follow a tag with a rule, a scenario or examples";
    if (scenario_ == nullptr) return "put steps under a line like 'Scenario: half brightness'";
    return "write a step, a table row, a doc string or the next scenario here; # starts a comment";
  }

  const Dialects& dialects_;
  const Dialect* dialect_;
  bool has_language_ = false;
  ParsedFile parsed_;
  size_t complaint_count_ = 0;
  int line_ = 0;

  // What is open.
  std::vector<std::string> tags_;
  Feature* feature_ = nullptr;
  Section* section_ = nullptr;
  Scenario* scenario_ = nullptr;  // or a background
  Heading* described_ = nullptr;
  size_t blank_lines_ = 0;
  bool table_is_closed_ = false;
  bool table_is_ragged_ = false;
  DocString* doc_string_ = nullptr;
  std::string_view fence_;
  int fence_line_ = 0;
  size_t fence_indent_ = 0;
};

}  // namespace

ParsedFile parse_gherkin(std::string_view text, const Dialects& dialects) {
  return GherkinParser(dialects).parse(text);
}

}  // namespace manx::story
