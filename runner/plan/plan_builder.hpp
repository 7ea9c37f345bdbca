// plan_builder.hpp: turns list entries and table rows into one image's jobs.
#pragma once
#include <map>
#include <unordered_map>

#include "image/image.hpp"
#include "plan/table.hpp"
#include "plan/test_list.hpp"

namespace manx {

constexpr size_t max_jobs = 2'000'000;

// Each `add` returns whether the image has what was named, and throws InputError if it was misused.
class PlanBuilder {
 public:
  PlanBuilder(const Image& image, std::string_view board, bool generates = false)
      : image_(image), board_(board), generates_(generates) {}

  void add_all_tests();
  bool add_entry(const ListEntry& entry, std::string_view file);

  // The rows then come wherever their test is added, so give the tables first.
  bool add_table(std::string_view test_name, std::string_view text, std::string_view file);
  // Those whose test no entry has added.
  void add_other_table_rows();

  // Letter case is ignored if only one test then matches.
  [[nodiscard]] const Test* find(std::string_view name);

  Plan take() { return std::move(plan_); }

 private:
  void add(Job job);
  void add_by_default(const Test& test);
  bool add_matching(const std::string& pattern);
  bool add_rows_of(std::string_view name);
  bool add_named(const ListEntry& entry, Place place);
  bool add_scenario(const ListEntry& entry, std::string_view file);
  bool add_table_rows(const Test& test);
  [[nodiscard]] Job job_with(const Test& test, std::span<const Argument> arguments, Place place) const;

  const Image& image_;
  std::string_view board_;
  bool generates_;
  Plan plan_;
  struct Table {
    Plan rows;
    bool is_planned = false;
  };
  std::map<const Test*, Table> tables_;
  std::vector<bool> planned_ = std::vector<bool>(image_.tests().size());
  std::unordered_map<std::string, const Test*> by_lower_case_;
  std::unordered_map<std::string_view, std::vector<const Test*>> rows_;  // the cases of each test
};

// For a STEP, or a TEST_WITH with no CASE, that is named on its own.
InputError cannot_run_alone(const Test& test, Place place);

}  // namespace manx
