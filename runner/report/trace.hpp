// trace.hpp: ties each requirement to the tests that it names or that have its ID as a tag, and says whether
// they verify it.
#pragma once
#include <cstdint>
#include <deque>
#include <string>
#include <unordered_set>
#include <vector>

#include "report/matrix.hpp"
#include "report/merge.hpp"
#include "report/requirements.hpp"

namespace manx {

class Trace {
 public:
  enum class Status : uint8_t {
    verified,
    verified_on_some,  // the other platforms have no test for it
    failed,
    incomplete,
    no_test,
    no_id
  };

  struct Item {
    Requirement requirement;
    std::vector<const Matrix::Row*> tests;
    std::string unknown_test;       // says which of its names matches none
    const Result* worst = nullptr;  // of those that keep it from being verified
    Status status = Status::no_test;
    std::string reason;  // for any status but the first

    // Its ID, or else its line.
    [[nodiscard]] std::string name() const {
      return requirement.id.empty() ? "line " + std::to_string(requirement.line) : requirement.id;
    }
  };

  // A tag that looks like an ID, and is none of the file's.
  struct StrayTag {
    const Result* result;  // the first that has it
    std::string cause;
    std::string next;
  };

  // `run` must outlive it. `file` is where the requirements came from. A tag that matches one of the globs
  // in `ignored_tags` need name no requirement.
  Trace(std::vector<Requirement> requirements, std::string file, const MergedRun& run,
        const std::vector<std::string>& ignored_tags);
  Trace(const Trace&) = delete;

  [[nodiscard]] const std::string& file() const { return file_; }
  [[nodiscard]] const Matrix& matrix() const { return matrix_; }
  [[nodiscard]] const std::vector<Item>& items() const { return items_; }
  [[nodiscard]] const std::vector<StrayTag>& stray_tags() const { return stray_tags_; }
  [[nodiscard]] const std::vector<const Matrix::Row*>& untraced_tests() const { return untraced_tests_; }
  // What a reader should know, though it fails nothing.
  [[nodiscard]] const std::vector<std::string>& notes() const { return notes_; }

  // Whether a requirement or a tag is at fault, and not only the run as a whole.
  [[nodiscard]] bool has_faults() const { return has_faults_; }

  // "7 of 10 requirements verified, 1 failed, 2 with no test"
  [[nodiscard]] std::string summary() const;

 private:
  void add_tests_left_out(const std::vector<ImageInfo>& images);
  void link_tagged_tests(const std::vector<std::string>& ignored_tags);
  void link_named_tests();
  void find_untraced_tests();
  void judge(Item& item, const std::vector<ImageInfo>& images) const;
  void judge_results(Item& item, const std::vector<ImageInfo>& images) const;

  std::string file_;
  std::deque<Result> results_;
  std::unordered_set<const Result*> left_out_;  // those of them that stand for a test with no result
  Matrix matrix_;
  std::vector<std::string> doubts_;  // by image
  size_t board_count_ = 0;
  std::vector<Item> items_;
  std::vector<StrayTag> stray_tags_;
  std::vector<const Matrix::Row*> untraced_tests_;
  std::vector<std::string> notes_;
  bool has_faults_ = false;
};

constexpr bool is_verified(Trace::Status status) {
  return status == Trace::Status::verified || status == Trace::Status::verified_on_some;
}

// "verified", "no test"
std::string_view name_of(Trace::Status status);

}  // namespace manx
