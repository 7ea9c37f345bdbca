#include "system/text_file.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>
#include <utf8cpp/utf8.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <filesystem>
#include <map>
#include <mutex>

#include "support/error.hpp"
#include "system/descriptor.hpp"
#include "system/output_file.hpp"

namespace manx {
namespace {

// What came from pipes and standard input, by path.
std::mutex piped_texts_turn;
std::map<std::string, std::string> piped_texts;

std::string with_plain_line_ends(std::string text) {
  size_t kept = 0;
  for (size_t at = 0; at < text.size(); ++at) {
    if (text[at] == '\r' && text[at + 1] == '\n') continue;
    text[kept++] = text[at] == '\r' ? '\n' : text[at];
  }
  text.resize(kept);
  return text;
}

}  // namespace

std::string read_file(const std::string& path) {
  const Descriptor file(open(source_of(path), O_RDONLY | O_CLOEXEC));
  std::string bytes;
  std::array<char, 65536> block;
  ssize_t count = -1;
  while (file && (count = read(file.get(), block.data(), block.size())) > 0) {
    bytes.append(block.data(), static_cast<size_t>(count));
    if (bytes.size() > max_text_file_bytes) {
      throw InputError({path}, fmt::format("the file is over the limit of {} MiB", max_text_file_bytes >> 20),
                       "split it into smaller files");
    }
  }
  if (count < 0) throw InputError({path}, "cannot read the file: " + system_reason(), "check its path");
  if (path == "-" || path.starts_with("/dev/std") || path.starts_with("/dev/fd/") ||
      lseek(file.get(), 0, SEEK_CUR) < 0) {
    const std::scoped_lock lock(piped_texts_turn);
    piped_texts.emplace(path, bytes);
  }
  return bytes;
}

std::string lasting_path(const std::string& path) {
  const std::scoped_lock lock(piped_texts_turn);
  const auto piped = piped_texts.find(path);
  if (piped == piped_texts.end()) return path;
  std::error_code missing;
  std::string copy = std::filesystem::temp_directory_path(missing) / "manx-input-XXXXXX";
  const Descriptor file(mkstemp(copy.data()));
  return file && write_all(file.get(), piped->second) ? copy : path;
}

std::string read_text_file(const std::string& path) {
  std::string text = with_plain_line_ends(read_file(path));
  if (utf8::starts_with_bom(text.begin(), text.end())) text.erase(0, 3);
  const auto bad = std::min(utf8::find_invalid(text.begin(), text.end()), std::ranges::find(text, '\0'));
  if (bad != text.end()) {
    throw InputError({path, 1 + static_cast<int>(std::count(text.begin(), bad, '\n'))},
                     "the file's encoding is not UTF-8 (it may be UTF-16 or a Windows code page)",
                     "save it as UTF-8; in a spreadsheet, choose \"CSV UTF-8\"");
  }
  return text;
}

}  // namespace manx
