// output_file.hpp: report files that are never left half written.
//
// Both kinds open their file at once, so a bad path is found before any test runs.
#pragma once
#include <cstdint>
#include <string>
#include <string_view>

#include "system/descriptor.hpp"

namespace manx {

// Text is gathered up to this size before it is written.
constexpr size_t write_size = size_t{1} << 16;

// Takes its name only once all of it is on the disk, and keeps the mode of the file that it replaces. A
// device or a pipe is written directly.
class WholeFile {
 public:
  explicit WholeFile(std::string path);  // throws InputError
  WholeFile(const WholeFile&) = delete;
  ~WholeFile();

  void write(std::string_view bytes);  // throws RigError
  void commit();                       // throws RigError

 private:
  std::string path_;
  std::string final_path_;
  std::string draft_path_;
  Descriptor file_;
};

// Throws InputError or RigError.
void write_whole_file(const std::string& path, std::string_view bytes);

// Throws InputError now, where a WholeFile would do so after the work.
void refuse_unwritable(const std::string& path);

// Grows as the run goes, and always ends on a whole line.
class LineFile {
 public:
  explicit LineFile(std::string path);  // throws InputError

  void append(std::string_view lines);  // throws RigError

 private:
  std::string path_;
  Descriptor file_;
  int64_t size_ = 0;
};

// As write_all, but a reader that has had enough, as `head` has, is no failure.
bool write_to_reader(int descriptor, std::string_view bytes);

}  // namespace manx
