#include "tools/story/design/story.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <re2/re2.h>

#include <algorithm>
#include <unordered_map>
#include <utility>

#include "support/bytes.hpp"
#include "support/text.hpp"
#include "support/typed_text.hpp"
#include "system/notices.hpp"

namespace manx::story {
namespace {

bool uses_column(const Scenario& outline, const std::string& column) {
  const auto has_it = [name = '<' + column + '>'](const std::string& text) { return contains(text, name); };
  return has_it(outline.name) || std::ranges::any_of(outline.steps, [&](const Sentence& step) {
           return has_it(step.text) || (step.doc_string && has_it(step.doc_string->content)) ||
                  std::ranges::any_of(step.table,
                                      [&](const Row& row) { return std::ranges::any_of(row, has_it); });
         });
}

class UnitMaker {
 public:
  UnitMaker(Story& story, Allowance& allowance, OnLoss on_loss)
      : story_(story), allowance_(allowance), on_loss_(on_loss) {}

  void add_all() {
    const Feature& feature = story_.feature;
    Unit common{.story = &story_};
    common.logical_hash = stable_hash(stable_hash(0, story_.key), feature.name);
    add_section(feature, common);
    story_.priority = common.priority;
    for (const Section& rule : feature.rules) {
      Unit in_rule = common;
      in_rule.logical_hash = stable_hash(common.logical_hash, rule.name);
      add_section(rule, in_rule);
    }
    story_.units.shrink_to_fit();
  }

 private:
  // The nearest heading that has a priority decides.
  void take_tags(const Heading& heading, Unit& unit) const {
    std::optional<Priority> chosen;
    for (const std::string& tag : heading.tags) {
      unit.tags.emplace_back(tag);
      const std::optional<Priority> priority = priority_named(std::string_view(tag).substr(1));
      if (priority && chosen && priority != chosen) {
        throw InputError({story_.file, heading.line},
                         fmt::format("'{}' has two priorities", abridge(heading.name)),
                         "keep one of its tags");
      }
      if (priority) chosen = priority;
    }
    unit.priority = chosen.value_or(unit.priority);
  }

  // Namesakes are told apart by their order.
  uint64_t distinct(uint64_t hash) {
    const unsigned earlier = times_seen_[hash]++;
    return earlier == 0 ? hash : stable_hash(hash, std::to_string(earlier));
  }

  void add_section(const Section& section, Unit& common) {
    take_tags(section, common);
    if (section.background)
      common.steps.insert(common.steps.end(), section.background->steps.begin(),
                          section.background->steps.end());
    for (const Scenario& scenario : section.scenarios) {
      Unit unit = common;
      unit.scenario = &scenario;
      unit.line = scenario.line;
      unit.hash = unit.logical_hash = distinct(stable_hash(common.logical_hash, scenario.name));
      if (scenario.steps.empty()) unit.steps.clear();
      take_tags(scenario, unit);
      for (const Examples& examples : scenario.examples) add_rows(examples, unit);
      if (scenario.examples.empty()) finish(scenario, std::move(unit));
    }
  }

  void add_rows(const Examples& examples, Unit logical) {
    take_tags(examples, logical);
    if (examples.table.size() < 2) {
      return on_loss_({story_.file, examples.line}, "the examples have no row, so they give no case",
                      "add a header like | level |, and a row like | 50 |");
    }
    warn_of_unknown_columns(*logical.scenario, examples.table[0]);
    for (size_t row = 1; row < examples.table.size(); ++row) {
      Unit unit = logical;
      unit.line = examples.lines[row];
      for (size_t column = 0; column < examples.table[0].size(); ++column) {
        unit.values.emplace_back(examples.table[0][column], examples.table[row][column]);
        unit.hash = stable_hash(unit.hash, examples.table[row][column]);
      }
      unit.hash = distinct(unit.hash);
      finish(*logical.scenario, std::move(unit));
    }
  }

  void warn_of_unknown_columns(const Scenario& outline, const Row& header) const {
    static const RE2 place(R"(<([^\s<>/][^<>=]*)>)");
    const auto unused = std::ranges::find_if(
        header, [&](const std::string& column) { return !uses_column(outline, column); });
    const auto check = [&](const std::string& text, int line, bool is_sentence) {
      std::string name;
      for (re2::StringPiece rest = text; RE2::FindAndConsume(&rest, place, &name);) {
        if (std::ranges::count(header, name) != 0) continue;
        const std::string cause = fmt::format("<{}> is no column, so it stays as it is", abridge(name));
        // Any other may be meant as it stands, like <CR>.
        const auto meant = std::ranges::find_if(header, [&](const std::string& column) {
          return lower_case(name) == lower_case(column) ||
                 (column.size() > 2 && is_slip_for(lower_case(name), lower_case(column)));
        });
        if (meant != header.end())
          return on_loss_({story_.file, line}, cause, fmt::format("did you mean <{}>?", abridge(*meant)));
        if (!std::exchange(is_sentence, false)) continue;
        // So it is when a column was renamed. Capitals are the names of keys and control characters.
        if (unused != header.end() &&
            std::ranges::any_of(name, [](char c) { return c >= 'a' && c <= 'z'; })) {
          return on_loss_({story_.file, line}, cause,
                          fmt::format("did you mean <{}>? If not, use that column in the scenario's name",
                                      abridge(*unused)));
        }
        warn({story_.file, line}, cause,
             fmt::format("the examples have {}", abridge(fmt::format("<{}>", fmt::join(header, ">, <")))));
      }
    };
    for (const Sentence& step : outline.steps) {
      check(step.text, step.line, true);
      for (const Row& row : step.table) {
        for (const std::string& cell : row) check(cell, step.line, false);
      }
      if (step.doc_string) check(step.doc_string->content, step.line, false);
    }
  }

  void finish(const Scenario& scenario, Unit unit) {
    fill(unit.name = scenario.name, unit);
    for (const Sentence& step : scenario.steps)
      unit.steps.emplace_back(unit.values.empty() ? step : filled(step, unit));
    constexpr size_t overhead = 32;
    // The label is part of a title, which is kept as well as written.
    unit.size = overhead + 2 * unit.label().size();
    for (const std::string_view tag : unit.tags) unit.size += overhead + tag.size();
    for (const Sentence& step : unit.steps)
      unit.size += overhead + step.text.size() + attachments_text(step).size();
    allowance_.spend(sizeof unit + unit.size, {story_.file, unit.line});
    story_.units.push_back(std::move(unit));
  }

  const Sentence& filled(const Sentence& written, const Unit& unit) {
    Sentence& step = story_.filled.emplace_front(written);
    allowance_.spend(sizeof step, {story_.file, unit.line});
    fill(step.text, unit);
    for (Row& row : step.table) {
      for (std::string& cell : row) fill(cell, unit);
    }
    if (step.doc_string) {
      fill(step.doc_string->content, unit);
      fill(step.doc_string->media_type, unit);
    }
    return step;
  }

  // Puts each <column>'s value in its place.
  void fill(std::string& text, const Unit& unit) {
    std::string result;
    std::string_view rest = text;
    for (size_t open = 0; (open = rest.find('<')) != npos;) {
      result += rest.substr(0, open);
      rest.remove_prefix(open + 1);
      const auto value = std::ranges::find_if(unit.values, [&](const auto& pair) {
        return rest.starts_with(pair.first) && rest.substr(pair.first.size()).starts_with('>');
      });
      if (value == unit.values.end()) {
        result += '<';
        continue;
      }
      allowance_.spend(value->second.size(), {story_.file, unit.line});
      result += value->second;
      rest.remove_prefix(value->first.size() + 1);
    }
    allowance_.spend(sizeof(std::string), {story_.file, unit.line});
    text = result.append(rest);
  }

  Story& story_;
  Allowance& allowance_;
  OnLoss on_loss_;
  std::unordered_map<uint64_t, unsigned> times_seen_;
};

}  // namespace

std::optional<Priority> priority_named(std::string_view word) {
  const std::string lower = lower_case(word);
  if (lower == "high" || lower == "must") return Priority::high;
  if (lower == "medium" || lower == "should") return Priority::medium;
  if (lower == "low" || lower == "could") return Priority::low;
  return std::nullopt;
}

bool Unit::has_tag(std::string_view tag) const { return std::ranges::find(tags, tag) != tags.end(); }

std::string Unit::label() const {
  std::string text = name.empty() ? scenario->keyword : name;
  for (size_t index = 0; index < values.size(); ++index)
    text += fmt::format("{}{}={}", index == 0 ? " (" : ", ", values[index].first, values[index].second);
  return values.empty() ? text : text + ')';
}

void Allowance::spend(size_t bytes, Place place) {
  if (bytes > bytes_left) {
    throw InputError(place, fmt::format("the stories expand past the limit of {} MiB", max_story_bytes >> 20),
                     "give fewer stories at once, or shorten the examples");
  }
  bytes_left -= bytes;
}

void make_units(Story& story, Allowance& allowance, OnLoss on_loss) {
  UnitMaker(story, allowance, on_loss).add_all();
}

std::string attachments_text(const Sentence& sentence) {
  std::string text = sentence.doc_string ? sentence.doc_string->content + '\n' : "";
  for (const Row& row : sentence.table) text += fmt::format("| {} |\n", fmt::join(row, " | "));
  return text;
}

std::string count_of_stories(size_t count) {
  return count == 1 ? "1 story" : fmt::format("{} stories", count);
}

// FNV-1a. A byte that UTF-8 never has stands between the parts.
uint64_t stable_hash(uint64_t earlier, std::string_view text) {
  uint64_t hash = 0xcbf29ce484222325;
  for (const std::string_view part : {bytes_of(earlier), std::string_view("\xff"), text}) {
    for (const char byte : part) hash = (hash ^ static_cast<unsigned char>(byte)) * 0x100000001b3;
  }
  // The last bytes have reached few bits so far, and an id keeps only some.
  for (int round = 0; round < 2; ++round) hash = (hash ^ hash >> 32) * 0x9e3779b97f4a7c15;
  return hash ^ hash >> 32;
}

}  // namespace manx::story
