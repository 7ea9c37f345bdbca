// scripts.hpp: runs guards and actions in Duktape, which has no files, clock or network to give them.
//
// The variables of all scopes together get a number, so that a walk can be taken up again from any node.
#pragma once
#include <ctime>
#include <map>

#include "tools/model/graphwalker/graph.hpp"

struct duk_hthread;

namespace manx::model {

constexpr size_t max_script_bytes = size_t{64} << 20;

// Gives equal values one number.
template <class Value>
class Numbering {
 public:
  Index number_of(const Value& value) {
    const auto [entry, is_new] = numbers_.try_emplace(value, static_cast<Index>(values_.size()));
    if (is_new) values_.push_back(&entry->first);
    return entry->second;
  }

  const Value& operator[](Index number) const { return *values_[number]; }
  [[nodiscard]] size_t size() const { return values_.size(); }

 private:
  std::map<Value, Index> numbers_;
  std::vector<const Value*> values_;
};

class Scripts {
 public:
  // Before any script has run, the variables have the number 0.
  explicit Scripts(size_t scope_count);
  Scripts(const Scripts&) = delete;
  ~Scripts();

  // Each throws InputError, or ends the program if a script does not end. The scripts must not move.
  Index after(std::span<const Script> actions, Index variables);
  bool holds(const Script& guard, Index variables);

  // Like {n:3,open:true}
  [[nodiscard]] std::string describe(Index variables) const;

  // Whether all the values so far take too much memory to go on.
  [[nodiscard]] bool is_full() const { return saved_bytes_ > max_script_bytes; }

 private:
  struct Outcome {
    Index saved = 0;
    bool is_true = false;
  };

  Outcome run(const Script& script, Index saved);
  duk_hthread* scope_of(const Script& script);

  std::clock_t time_spent_ = 0;
  size_t heap_bytes_ = 0;
  size_t saved_bytes_ = 0;
  duk_hthread* heap_ = nullptr;
  std::vector<duk_hthread*> scopes_;
  Numbering<std::string> saved_;             // the variables of one scope
  Numbering<std::vector<Index>> variables_;  // those of each scope
  std::map<std::pair<const Script*, Index>, Outcome> outcomes_;
};

}  // namespace manx::model
