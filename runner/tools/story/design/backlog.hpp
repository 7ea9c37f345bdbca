// backlog.hpp: the stories and epics under some paths, with each node of a flow tied to what it names.
#pragma once
#include <deque>
#include <map>
#include <set>

#include "tools/story/design/sketch.hpp"
#include "tools/story/design/story.hpp"
#include "tools/story/gherkin/dialect.hpp"

namespace manx::story {

constexpr size_t max_epic_nesting = 32;

struct Epic;

// What a node stands for. A start, an end or a point stands for neither.
struct Member {
  const Story* story = nullptr;
  const Epic* epic = nullptr;

  [[nodiscard]] const Source* source() const;
};

struct Epic : Source {
  Sketch sketch;
  std::vector<Member> members;  // by node
};

class Backlog {
 public:
  // `paths` are files and folders. `keywords` may be empty. Prints any warnings. Throws InputError.
  Backlog(const std::vector<std::string>& paths, const std::string& keywords, OnLoss on_loss = warn);
  Backlog(const Backlog&) = delete;

  [[nodiscard]] const std::deque<Story>& stories() const { return stories_; }
  [[nodiscard]] const std::deque<Epic>& epics() const { return epics_; }
  [[nodiscard]] const std::vector<std::string>& files() const { return files_; }

  [[nodiscard]] bool is_in_flow(const Source& source) const { return in_flows_.contains(&source); }

  // By its file's name or its own, whatever the letter case and the marks between words. Throws InputError.
  [[nodiscard]] Member find(const std::string& name) const;

 private:
  void read_stories(const Dialects& dialects, Allowance& allowance, OnLoss on_loss);
  void read_epic(const std::string& file);
  void tell_namesakes_apart();
  void tie(Epic& epic);
  [[nodiscard]] Member look_up(const std::string& name, const Epic* asker, int line) const;
  [[nodiscard]] std::string suggest(const std::string& name) const;

  std::vector<std::string> files_;
  std::deque<Story> stories_;
  std::deque<Epic> epics_;
  std::set<const Source*> in_flows_;
  std::multimap<std::string, Member> by_key_;
  std::multimap<std::string, Member> by_name_;
};

}  // namespace manx::story
