#include "plan/test_list.hpp"

#include <fmt/format.h>
#include <manx/wire.h>

#include <utility>

#include <algorithm>
#include "support/text.hpp"

namespace manx {
namespace {

constexpr std::string_view no_break_space = "\u00a0";

size_t blank_length(std::string_view text) {
  if (text.starts_with(no_break_space)) return no_break_space.size();
  return text.starts_with(' ') || text.starts_with('\t') ? 1 : 0;
}

// A word processor puts these in the place of straight ones.
bool starts_with_curly_quote(std::string_view text) {
  constexpr std::string_view quotes[] = {"\u2018", "\u2019", "\u201a", "\u201c", "\u201d", "\u201e"};
  return std::ranges::count(quotes, text.substr(0, quotes[0].size())) != 0;
}

// Words end at blanks, but not inside quotes. A # that starts a word starts a comment.
std::vector<std::string_view> split_words(std::string_view line, Place place) {
  std::vector<std::string_view> words;
  for (size_t at = 0; at < line.size() && line[at] != '#';) {
    if (const size_t blank = blank_length(line.substr(at)); blank != 0) {
      at += blank;
      continue;
    }
    const size_t first = at;
    for (; at < line.size() && blank_length(line.substr(at)) == 0; ++at) {
      const bool starts_value = at == first || contains("=(,", line.substr(at - 1, 1));
      if (starts_value && starts_with_curly_quote(line.substr(at)))
        throw InputError(place, "the line has curly quotes", "use straight ones: \"text\"");
      if (line[at] != '"' && !(line[at] == '\'' && starts_value)) continue;
      at = closing_quote(line, at);
      if (at == npos) {
        throw InputError(place, "a quote is never closed",
                         R"(close it on the same line, and write \" for a quote inside)");
      }
    }
    words.push_back(line.substr(first, at - first));
  }
  return words;
}

Argument read_argument(std::string_view word) {
  const size_t end =
      word.find_first_not_of("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_");
  if (end == 0 || end == npos || word[end] != '=') return {"", std::string(word)};
  return {std::string(word.substr(0, end)), std::string(trim(word.substr(end + 1)))};
}

// Either `led.set 3 0x08` or, as reports name it, `led.set(3, 0x08)`.
ListEntry read_entry(std::vector<std::string_view> words, int line) {
  ListEntry entry{.line = line};
  if (words[0].starts_with('!') && (words[0].size() > 1 || words.size() > 1)) {
    entry.kind = ListEntry::Kind::leave_out;
    words[0].remove_prefix(1);
    if (words[0].empty()) words.erase(words.begin());
  }
  const std::string_view whole(words.front().begin(), words.back().end());
  const size_t open = words[0].find('(');
  if (open != npos && whole.ends_with(')')) {
    entry.name = whole.substr(0, open);
    words = split_arguments(whole.substr(open + 1, whole.size() - open - 2));
  } else {
    entry.name = printable(unquote(words[0]).value_or(std::string(words[0])));
    words.erase(words.begin());
  }
  entry.arguments.reserve(words.size());
  for (const std::string_view word : words) entry.arguments.push_back(read_argument(word));
  return entry;
}

ListEntry read_scenario_title(std::vector<std::string_view> words, Place place) {
  ListEntry entry{.kind = ListEntry::Kind::scenario, .line = place.line};
  for (; words.size() > 2 && words.back().size() > 1 && words.back().starts_with('@'); words.pop_back())
    entry.tags.push_back(intern(printable(words.back())));
  std::ranges::reverse(entry.tags);
  const std::string title = words.size() == 2 ? unquote(words[1]).value_or(std::string(words[1])) : "";
  if (trim(title).empty() || contains(title, "\n")) {
    throw InputError(place, "a scenario needs one name, and then only tags",
                     "write it like: scenario \"evening light\" @R1");
  }
  entry.name = printable(title);
  return entry;
}

}  // namespace

std::string ListEntry::full_name() const {
  std::string text = name;
  for (const Argument& argument : arguments)
    text += (&argument == arguments.data() ? "(" : ", ") + argument.text;
  return arguments.empty() ? text : text + ')';
}

uint32_t ListEntry::steps_crc() const {
  uint32_t crc = UINT32_MAX;
  for (const ListEntry& step : steps) {
    const std::string text = step.full_name().erase(0, step.name.find('.'));
    crc = manx_wire_crc(crc, reinterpret_cast<const uint8_t*>(text.data()), text.size());
  }
  return crc;
}

InputError too_many_arguments(Place place) {
  return {place, fmt::format("the file is over the limit of {} arguments", max_list_arguments), "split it"};
}

std::vector<ListEntry> parse_test_list(std::string_view text, std::string_view file) {
  std::vector<ListEntry> entries;
  bool in_scenario = false;
  const auto unclosed = [&] {
    return InputError({file, entries.back().line},
                      fmt::format("scenario \"{}\" has no 'end'", abridge(entries.back().name)),
                      "add a line 'end' after its last step; scenarios do not nest");
  };
  Place place{file};
  size_t argument_count = 0;
  for (const std::string_view line : lines_of_list(text, file)) {
    ++place.line;
    const std::vector<std::string_view> words = split_words(trim(line), place);
    if (words.empty()) continue;
    const std::string keyword = lower_case(words[0]);
    if (keyword == "scenario") {
      if (std::exchange(in_scenario, true)) throw unclosed();
      entries.push_back(read_scenario_title(words, place));
    } else if (keyword == "end" && words.size() == 1) {
      if (!std::exchange(in_scenario, false))
        throw InputError(place, "'end' has no scenario to close", "remove it");
      if (entries.back().steps.empty())
        throw InputError(place, "the scenario has no steps", "add one, or remove it");
    } else {
      ListEntry entry = read_entry(words, place.line);
      if ((argument_count += entry.arguments.size()) > max_list_arguments) throw too_many_arguments(place);
      (in_scenario ? entries.back().steps : entries).push_back(std::move(entry));
    }
  }
  if (in_scenario) throw unclosed();
  return entries;
}

}  // namespace manx
