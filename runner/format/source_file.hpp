// source_file.hpp: finds the calls of checks in a test's source, since the image holds no text of them.
#pragma once
#include <string>
#include <vector>

namespace manx {

class SourceFile {
 public:
  struct Call {
    int first_line = 0;
    int last_line = 0;
    size_t begin = 0;
    size_t end = 0;
    std::string_view macro;  // without MANX_
  };

  explicit SourceFile(std::string text);
  SourceFile(const SourceFile&) = delete;

  // The calls of Manx's checks, FAIL, SKIP and NOTE that touch `line`, in order.
  [[nodiscard]] std::vector<Call> calls_at(int line) const;

  // On one line, without comments.
  [[nodiscard]] std::string text_of(const Call& call) const;
  // For each argument that is only a name, a member, an element or a call: that last name, with its scopes.
  [[nodiscard]] std::vector<std::string_view> names_of_arguments(const Call& call) const;

  // All of it, unless it holds one call of a macro that is named like a check, such as CHECK_CALL_ORDER.
  [[nodiscard]] std::string text_of_line(int line) const;

 private:
  [[nodiscard]] std::string squeeze(size_t begin, size_t end) const;
  [[nodiscard]] int line_at(size_t offset) const;
  [[nodiscard]] size_t start_of(int line) const;
  void blank_comments_and_literals();
  void find_calls();

  std::string text_;  // comments blanked
  std::string code_;  // literals filled too
  std::vector<size_t> line_starts_;
  std::vector<Call> calls_;
  std::vector<Call> lookalikes_;
  int max_further_lines_ = 0;  // that any call runs over
};

}  // namespace manx
