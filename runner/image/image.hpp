// image.hpp: the tests in a built image, read from its ELF file. Nothing is started.
#pragma once
#include <cstdint>
#include <deque>
#include <map>
#include <memory_resource>
#include <unordered_map>

#include "elf/debug_info.hpp"
#include "elf/elf_file.hpp"
#include "elf/records.hpp"
#include "image/test.hpp"

namespace manx {

constexpr size_t max_tests_in_image = 1'000'000;

class Image {
 public:
  explicit Image(std::string path);  // throws InputError
  Image(const Image&) = delete;

  [[nodiscard]] const std::string& path() const { return path_; }
  [[nodiscard]] const ElfFile& elf() const { return elf_; }

  // Each is empty if the image does not say.
  [[nodiscard]] const std::string& board() const { return board_; }
  [[nodiscard]] std::string_view hostops() const { return hostops_; }
  [[nodiscard]] std::string_view processor() const { return processor_; }

  // Where the file has manx_main.
  [[nodiscard]] Address anchor() const { return anchor_; }

  // The table entry of each feature's hook, by its name.
  [[nodiscard]] const std::map<std::string_view, Address>& hooks() const { return hooks_; }

  // By file, then line.
  [[nodiscard]] const std::vector<Test>& tests() const { return tests_; }

  // The one entry of a Unity program that has its own main. Its tests are known only once it has run.
  [[nodiscard]] const std::optional<Test>& unity_main() const { return unity_main_; }
  [[nodiscard]] size_t unity_end_count() const { return unity_end_count_; }
  void add_test_of_main(std::string_view name, std::string_view file, int line, uint32_t place);

  // The sentence of each GIVEN, WHEN and THEN, by the name of its step in the suite "story".
  [[nodiscard]] const std::map<std::string_view, std::string>& sentences() const { return sentences_; }

  // Joins the parts into text that lasts as long as the image.
  std::string_view keep(std::initializer_list<std::string_view> parts);

  [[nodiscard]] const Test* find(std::string_view name) const;
  [[nodiscard]] Address function_of(const Test& test) const;
  // Empty unless the parameter is an enum, and the image was built with -g.
  [[nodiscard]] const Enumerators& enumerators_of(const Test& test, const Parameter& parameter) const;

 private:
  void take(const Record& record);
  void add_test(const Record& record, TestKind kind);
  void add_story_step(Record record);
  void link_fixtures();
  void link_parameters();
  void make_files_absolute();
  Suite& suite_named(std::string_view name);
  std::string_view full_name(const Record& record);

  std::string path_;
  ElfFile elf_;
  std::string board_;
  std::string_view hostops_;
  std::string_view processor_;
  Address anchor_ = 0;
  std::map<std::string_view, Address> hooks_;
  std::vector<Test> tests_;
  std::optional<Test> unity_main_;
  size_t unity_end_count_ = 0;
  std::map<std::string_view, std::string> sentences_;
  std::vector<Record> fixtures_;

  // What the tests point into.
  std::pmr::monotonic_buffer_resource names_;
  std::map<std::string_view, Suite> suites_;
  std::map<std::string_view, TestOptions> options_;
  std::map<std::string_view, std::vector<Parameter>> parameters_;

  // The last of each, since neighbouring records mostly share them.
  std::vector<Parameter>* open_parameters_ = nullptr;
  std::string_view sentence_source_;
  std::string_view raw_file_;
  std::string_view shown_file_;

  mutable std::unordered_map<std::string_view, const Test*> by_name_;
  mutable std::map<const Parameter*, Enumerators> enumerators_;
};

}  // namespace manx
