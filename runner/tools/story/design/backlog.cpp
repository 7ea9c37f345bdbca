#include "tools/story/design/backlog.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <functional>

#include "support/error.hpp"
#include "support/nearest.hpp"
#include "support/text.hpp"
#include "support/typed_text.hpp"
#include "system/notices.hpp"
#include "system/text_file.hpp"
#include "tools/story/design/story_files.hpp"
#include "tools/story/errors.hpp"
#include "tools/story/gherkin/lines.hpp"
#include "tools/story/gherkin/parser.hpp"

namespace manx::story {
namespace {

// "Night light", "night_light" and "night-light.feature" are one name.
std::string plain_name(std::string_view name) {
  std::string plain = lower_case(name);
  for (const std::string_view ending : {".feature", ".dot", ".gv"}) {
    if (plain.ends_with(ending)) plain.resize(plain.size() - ending.size());
  }
  std::erase_if(plain, [](char c) { return c == ' ' || c == '_' || c == '-'; });
  return plain;
}

bool is_mark(std::string_view name) { return plain_name(name) == "start" || plain_name(name) == "end"; }

std::string key_for(const std::filesystem::path& file) {
  std::string key = printable(file.stem().string());
  std::ranges::replace_if(key, [](char c) { return c == ' ' || c == '\n' || c == '\t'; }, '_');
  return key;
}

// At most about what its lines, cells and tags will take, known before any is made.
size_t parsed_size(const std::string& text) {
  size_t size = text.size();
  for (const char c : text)
    size += c == '\n' ? sizeof(Sentence) : c == '|' || c == '@' ? 2 * sizeof(std::string) : 0;
  return size;
}

// Returns how many epics deep it is.
size_t check_nesting(const Epic& epic, std::map<const Epic*, size_t>& depths, size_t level) {
  if (const auto known = depths.find(&epic); known != depths.end()) {
    if (known->second != 0) return known->second;
    throw InputError({epic.file}, fmt::format("the epic '{}' is part of itself", epic.name),
                     "for a loop, draw an edge that leads back");
  }
  size_t& depth = depths[&epic];
  size_t below = 0;
  for (const Member& member : epic.members) {
    if (member.epic != nullptr && level <= max_epic_nesting)
      below = std::max(below, check_nesting(*member.epic, depths, level + 1));
  }
  if (level + below > max_epic_nesting) {
    throw InputError({epic.file}, fmt::format("epics nest past the limit of {}", max_epic_nesting),
                     "draw some of them in one flow");
  }
  return depth = below + 1;
}

}  // namespace

const Source* Member::source() const { return story != nullptr ? static_cast<const Source*>(story) : epic; }

Backlog::Backlog(const std::vector<std::string>& paths, const std::string& keywords, OnLoss on_loss)
    : files_(find_story_files(paths)) {
  Allowance allowance;
  read_stories(keywords.empty() ? english_only() : read_dialects(keywords), allowance, on_loss);
  for (const std::string& file : files_) {
    if (is_flow_file(file)) read_epic(file);
  }
  by_name_.erase("");
  tell_namesakes_apart();
  for (Story& story : stories_) make_units(story, allowance, on_loss);
  for (Epic& epic : epics_) tie(epic);
  std::map<const Epic*, size_t> depths;
  for (const Epic& epic : epics_) check_nesting(epic, depths, 1);
  if (!keywords.empty()) files_.push_back(keywords);
}

void Backlog::read_stories(const Dialects& dialects, Allowance& allowance, OnLoss on_loss) {
  std::vector<InputError> errors;
  Progress progress(files_.size());
  for (const std::string& file : files_) {
    if (is_flow_file(file)) continue;
    progress.show(stories_.size(), file);
    const std::string text = read_text_file(file);
    allowance.spend(parsed_size(text), {file});
    ParsedFile parsed = parse_gherkin(text, dialects);
    for (const Complaint& error : parsed.errors)
      errors.emplace_back(Place{file, error.line}, error.cause, error.next);
    for (const Complaint& doubt : parsed.warnings) on_loss({file, doubt.line}, doubt.cause, doubt.next);
    if (!parsed.feature && parsed.errors.empty()) warn({file}, "the file holds no feature");
    if (!parsed.feature) continue;
    Story& story =
        stories_.emplace_back(Story{{printable(file), key_for(file), ""}, std::move(*parsed.feature)});
    story.name = story.feature.name.empty() ? story.key : story.feature.name;
    by_key_.emplace(plain_name(story.key), Member{&story});
    by_name_.emplace(plain_name(story.name), Member{&story});
  }
  throw_all(errors);
}

void Backlog::read_epic(const std::string& file) {
  Epic& epic = epics_.emplace_back(
      Epic{{printable(file), key_for(file), ""}, parse_sketch(read_text_file(file), file)});
  const Sketch& sketch = epic.sketch;
  // "G" is the name that every Graphviz tutorial uses.
  epic.name = !sketch.label.empty() ? sketch.label : sketch.name.size() > 1 ? sketch.name : epic.key;
  for (const std::string& name : std::set{plain_name(sketch.name), plain_name(epic.name)})
    by_name_.emplace(name, Member{nullptr, &epic});
  by_key_.emplace(plain_name(epic.key), Member{nullptr, &epic});
}

// Files of one name and one title would give the same ids, so their keys take in their folders.
void Backlog::tell_namesakes_apart() {
  std::map<std::pair<std::string, std::string>, std::vector<Source*>> namesakes;
  for (Story& story : stories_) namesakes[{story.key, story.name}].push_back(&story);
  for (Epic& epic : epics_) namesakes[{epic.key, epic.name}].push_back(&epic);
  for (const auto& [name, sources] : namesakes) {
    for (Source* source : sources) {
      const std::filesystem::path folder = std::filesystem::path(source->file).parent_path();
      if (sources.size() > 1 && !folder.empty()) source->key = folder.string() + '/' + source->key;
    }
  }
}

void Backlog::tie(Epic& epic) {
  for (const SketchNode& node : epic.sketch.nodes) {
    Member member = look_up(node.name, &epic, node.line);
    if (member.source() == nullptr) member = look_up(node.label, &epic, node.line);
    if (member.source() == nullptr && !node.is_point && !is_mark(node.name) && !is_mark(node.label)) {
      // \N is Graphviz's word for the node's name.
      const std::string& shown = node.label.empty() || node.label == "\\N" ? node.name : node.label;
      throw InputError({epic.file, node.line}, fmt::format("'{}' is no story or epic", abridge(shown)),
                       with_plain_signs(shown) != shown
                           ? plain_sign_advice
                           : suggest(shown) + "\n        a node that stands for no story needs shape=point");
    }
    const auto joins = [](const Unit& unit) { return !unit.has_tag("@alone"); };
    if (member.story != nullptr && std::ranges::none_of(member.story->units, joins)) {
      throw InputError(
          {epic.file, node.line},
          fmt::format("the story '{}' has no scenario that a path could take", member.story->name),
          fmt::format("give {} one that is not @alone", member.story->file));
    }
    in_flows_.insert(member.source());
    epic.members.push_back(member);
  }
}

// A file's name comes before a title, and a file beside the flow before one elsewhere.
Member Backlog::look_up(const std::string& name, const Epic* asker, int line) const {
  const auto folder_of = [](const Source* source) {
    return std::filesystem::path(source->file).parent_path();
  };
  for (const auto* index : {&by_key_, &by_name_}) {
    std::vector<Member> found;
    for (auto [entry, end] = index->equal_range(plain_name(name)); entry != end; ++entry) {
      if (asker == nullptr || entry->second.epic != asker) found.push_back(entry->second);
    }
    const auto is_beside = [&](const Member& one) { return folder_of(one.source()) == folder_of(asker); };
    if (asker != nullptr && std::ranges::any_of(found, is_beside))
      std::erase_if(found, std::not_fn(is_beside));
    if (found.size() > 1) {
      throw InputError({asker != nullptr ? std::string_view(asker->file) : "", line},
                       fmt::format("'{}' could be {} or {}", abridge(name), found[0].source()->file,
                                   found[1].source()->file),
                       "use a name that only one of them has");
    }
    if (!found.empty()) return found[0];
  }
  const bool is_own_name = asker != nullptr && plain_name(name) == plain_name(asker->key);
  return {nullptr, is_own_name ? asker : nullptr};
}

std::string Backlog::suggest(const std::string& name) const {
  Nearest nearest(name);
  for (const auto& [key, member] : by_key_) nearest.consider(member.source()->key);
  return nearest.is_close() ? nearest.advice("") : "give its file or its folder too";
}

Member Backlog::find(const std::string& name) const {
  const Member member = look_up(name, nullptr, 0);
  if (member.source() == nullptr)
    throw InputError({}, fmt::format("'{}' is no story or epic", abridge(name)), suggest(name));
  return member;
}

}  // namespace manx::story
