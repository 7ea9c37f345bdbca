#include "tools/ceedling/project/setting.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <yaml.h>

#include <algorithm>
#include <map>
#include <memory>

#include "support/text.hpp"

namespace manx::ceedling {
namespace {

using Kind = Setting::Kind;

// Aliases can multiply a short file's values without end.
constexpr size_t max_values = 200'000;
constexpr size_t max_depth = 100;

bool is_one_of(const std::string& text, const Words& words) {
  return std::ranges::count(words, lower_case(text)) != 0;
}

std::string string_of(const yaml_char_t* bytes) {
  return bytes != nullptr ? reinterpret_cast<const char*>(bytes) : "";
}

// libyaml's own loader refuses an anchor that is defined twice, and Ruby does not.
class YamlReader {
 public:
  YamlReader(std::string_view text, const std::string& file) : text_(text), file_(file) {
    yaml_parser_initialize(&parser_);
    yaml_parser_set_input_string(&parser_, reinterpret_cast<const yaml_char_t*>(text_.data()), text_.size());
  }
  YamlReader(const YamlReader&) = delete;
  ~YamlReader() {
    yaml_event_delete(&event_);
    yaml_parser_delete(&parser_);
  }

  Setting read() {
    advance();
    if (advance() == YAML_STREAM_END_EVENT) return {.file = file_};
    advance();
    Setting root = read_value(0);
    advance();
    return root;
  }

 private:
  yaml_event_type_t advance() {
    yaml_event_delete(&event_);
    if (yaml_parser_parse(&parser_, &event_) != 0) return event_.type;
    throw InputError({file_, static_cast<int>(parser_.problem_mark.line) + 1},
                     fmt::format("this is not YAML: {}", parser_.problem != nullptr ? parser_.problem : ""),
                     "check the indentation, and put a value that starts with a sign in quotes");
  }

  void count(const Setting& setting, size_t depth, const Setting& place) {
    if (++values_ > max_values || depth > max_depth)
      place.refuse("the settings are too many, or nested too deeply",
                   "check the file's aliases and brackets");
    for (const Setting& item : setting.items) count(item, depth + 1, place);
  }

  Setting read_value(size_t depth) {
    Setting setting{.file = file_, .line = static_cast<int>(event_.start_mark.line) + 1};
    count(setting, depth, setting);
    std::string anchor;
    if (event_.type == YAML_ALIAS_EVENT) {
      const std::string name = string_of(event_.data.alias.anchor);
      if (!anchors_.contains(name))
        setting.refuse(fmt::format("no anchor &{} comes before this alias", name),
                       "define it, or add quotes");
      count(anchors_[name], depth, setting);
      return anchors_[name];
    }
    if (event_.type == YAML_SCALAR_EVENT) {
      anchor = string_of(event_.data.scalar.anchor);
      setting.value = string_of(event_.data.scalar.value);
      if (event_.data.scalar.style != YAML_PLAIN_SCALAR_STYLE || !is_one_of(setting.value, {"", "~", "null"}))
        setting.kind = Kind::text;
    } else if (event_.type == YAML_SEQUENCE_START_EVENT) {
      anchor = string_of(event_.data.sequence_start.anchor);
      setting.kind = Kind::list;
      while (advance() != YAML_SEQUENCE_END_EVENT) setting.items.push_back(read_value(depth + 1));
    } else {
      anchor = string_of(event_.data.mapping_start.anchor);
      setting.kind = Kind::map;
      while (advance() != YAML_MAPPING_END_EVENT) read_entry(setting, depth + 1);
    }
    if (!anchor.empty()) anchors_[anchor] = setting;
    return setting;
  }

  void read_entry(Setting& map, size_t depth) {
    const Setting key = read_value(depth);
    advance();
    Setting value = read_value(depth);
    value.key = key.name();
    value.line = key.line;
    if (value.key != "<<") return put(map, std::move(value));
    std::vector<const Setting*> sources = value.leaves();
    std::ranges::reverse(sources);
    for (const Setting* source : sources) {
      for (const Setting& entry : source->entries()) put(map, entry);
    }
  }

  static void put(Setting& map, Setting entry) {
    const auto earlier = std::ranges::find(map.items, entry.key, &Setting::key);
    (earlier != map.items.end() ? *earlier : map.items.emplace_back()) = std::move(entry);
  }

  std::string text_;
  const std::string& file_;
  yaml_parser_t parser_{};
  yaml_event_t event_{};
  std::map<std::string, Setting> anchors_;
  size_t values_ = 0;
};

}  // namespace

const Setting& Setting::operator[](std::string_view name) const {
  static const Setting missing;
  const auto found = std::ranges::find(entries(), name, &Setting::key);
  return found != items.end() ? *found : missing;
}

const std::vector<Setting>& Setting::entries() const {
  if (kind == Kind::map || (kind != Kind::text && items.empty())) return items;
  refuse("this should be a group of settings, each as ':name: value'",
         "check its colons and its indentation");
}

std::string Setting::text(std::string_view otherwise) const {
  if (kind == Kind::nothing) return std::string(otherwise);
  if (kind == Kind::text) return value;
  refuse("this should be a single value", "check its indentation, or put it in quotes");
}

bool Setting::is_boolean() const {
  return kind == Kind::text && is_one_of(value, {"true", "yes", "on", "false", "no", "off"});
}

bool Setting::is_true(bool otherwise) const {
  if (kind == Kind::nothing) return otherwise;
  // To Ruby 0 is true as well, which nobody means.
  if (kind == Kind::text && value == "1") return true;
  if (!is_boolean()) refuse(fmt::format(":{} should be true or false", key), "correct it");
  return is_one_of(value, {"true", "yes", "on"});
}

std::string Setting::name() const {
  std::string whole = text();
  if (!whole.starts_with(':')) return whole;
  const bool is_quoted =
      whole.size() > 2 && (whole[1] == '"' || whole[1] == '\'') && whole.back() == whole[1];
  return is_quoted ? whole.substr(2, whole.size() - 3) : whole.substr(1);
}

std::string Setting::choice(const Words& choices) const {
  if (kind == Kind::nothing) return choices.front();
  if (std::ranges::count(choices, name()) != 0) return name();
  refuse(fmt::format("Manx does not know the choice {}", abridge(value)),
         fmt::format("use one of :{}", fmt::join(choices, ", :")));
}

std::vector<const Setting*> Setting::leaves() const {
  if (kind == Kind::text || kind == Kind::map) return {this};
  std::vector<const Setting*> all;
  for (const Setting& item : items) std::ranges::copy(item.leaves(), std::back_inserter(all));
  return all;
}

Words Setting::texts() const {
  Words all;
  for (const Setting* leaf : leaves()) all.push_back(leaf->text());
  return all;
}

void Setting::refuse(std::string_view cause, std::string_view next) const {
  throw InputError({file, line}, cause, next);
}

Setting parse_yaml(std::string_view text, const std::string& file) { return YamlReader(text, file).read(); }

void merge(Setting& into, const Setting& more, bool new_items_go_first) {
  if (!more) return;
  if (into.kind == Kind::map && more.kind == Kind::map) {
    for (const Setting& entry : more.items) {
      const auto found = std::ranges::find(into.items, entry.key, &Setting::key);
      if (found == into.items.end()) {
        into.items.push_back(entry);
      } else {
        merge(*found, entry, new_items_go_first);
      }
    }
  } else if (into.kind == Kind::list && more.kind != Kind::map) {
    into.items.insert(new_items_go_first ? into.items.begin() : into.items.end(), more);
  } else {
    into = more;
  }
}

}  // namespace manx::ceedling
