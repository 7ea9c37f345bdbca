// image.hpp: the tests in a built image, read from its ELF file. Nothing is started.
#pragma once
#include <cstdint>
#include <deque>
#include <map>
#include <memory>
#include <memory_resource>
#include <set>
#include <span>
#include <unordered_map>

#include "elf/debug_info.hpp"
#include "elf/elf_file.hpp"
#include "elf/records.hpp"
#include "image/framework.hpp"
#include "image/test.hpp"
#include "processor/processor.hpp"

namespace manx {

constexpr size_t max_tests_in_image = 1'000'000;

class Image {
 public:
  // Throws InputError.
  explicit Image(std::string path);
  Image(const Image&) = delete;

  // The tests of its dispatcher, once they are known. Any earlier pointer to a test is then void.
  void add_listed_tests(std::span<const ListedTest> listed);

  // The other files of a split image. Its tests() has theirs too, and each Test names the one that it is in.
  [[nodiscard]] const std::vector<std::unique_ptr<Image>>& parts() const { return parts_; }

  [[nodiscard]] const std::string& path() const { return path_; }
  [[nodiscard]] const ElfFile& elf() const { return elf_; }

  // Each is empty if the image does not say.
  [[nodiscard]] const std::string& board() const { return board_; }
  [[nodiscard]] std::string_view hostops() const { return hostops_; }

  [[nodiscard]] const Processor& processor() const { return *processor_; }
  [[nodiscard]] const std::set<const Framework*>& frameworks() const { return frameworks_; }

  // Where the file has manx_main.
  [[nodiscard]] Address anchor() const { return anchor_; }

  // The table entry of each feature's hook, by its name.
  [[nodiscard]] const std::map<std::string_view, Address>& hooks() const { return hooks_; }

  // The RAM that takes batches, if the image has the hook "batch".
  [[nodiscard]] AddressRange batch_buffer() const { return batch_buffer_; }

  // By file, then line.
  [[nodiscard]] const std::vector<Test>& tests() const { return tests_; }

  // The entry that runs tests which are known only once the image has run, if it has one.
  [[nodiscard]] const std::optional<Test>& dispatcher() const { return dispatcher_; }

  // The sentence of each GIVEN, WHEN and THEN, and the tags of each BEFORE and AFTER, by the name of its step
  // in the suite "story".
  [[nodiscard]] const std::map<std::string_view, std::string>& sentences() const { return sentences_; }

  [[nodiscard]] const Test* find(std::string_view name) const;
  [[nodiscard]] Address function_of(const Test& test) const;
  // Empty unless the parameter is an enum, and the image was built with -g.
  [[nodiscard]] const Enumerators& enumerators_of(const Test& test, const Parameter& parameter) const;

 private:
  Image(std::string path, bool is_part);
  void join_parts();
  // Joins the parts into text that lasts as long as the image.
  std::string_view keep(std::initializer_list<std::string_view> parts);
  void take(const Record& record);
  void add_listed_test(const ListedTest& listed, uint32_t place);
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
  std::string_view processor_name_;
  const Processor* processor_ = nullptr;
  std::set<const Framework*> frameworks_;
  Address anchor_ = 0;
  std::map<std::string_view, Address> hooks_;
  AddressRange batch_buffer_;
  std::vector<Test> tests_;
  std::optional<Test> dispatcher_;
  std::map<std::string_view, std::string> sentences_;
  std::vector<Record> fixtures_;
  std::vector<std::unique_ptr<Image>> parts_;

  // What the tests point into.
  std::pmr::monotonic_buffer_resource names_;
  std::map<std::string_view, Suite> suites_;
  std::map<std::string_view, TestOptions> options_;
  std::map<std::string_view, std::vector<Parameter>> parameters_;

  // The last of each, since neighbouring records mostly share them.
  std::vector<Parameter>* open_parameters_ = nullptr;
  const Framework* foreign_framework_ = nullptr;
  Record sentence_{};
  std::string_view raw_file_;
  std::string_view shown_file_;

  mutable std::unordered_map<std::string_view, const Test*> by_name_;
  mutable std::map<const Parameter*, Enumerators> enumerators_;
};

}  // namespace manx
