#include "system/output_file.hpp"

#include <fcntl.h>
#include <fmt/format.h>

#include <unistd.h>
#include <cerrno>
#include <filesystem>

#include "support/error.hpp"

namespace manx {
namespace {

namespace fs = std::filesystem;

// /dev/stdout may lead to an ordinary file, which is the shell's and not ours to empty or replace.
bool is_stream(const std::string& path) {
  std::error_code ignored;
  return path.starts_with("/dev/std") || path.starts_with("/dev/fd/") || path.starts_with("/proc/") ||
         (fs::exists(path, ignored) && !fs::is_regular_file(path, ignored));
}

Descriptor open_to_write(const std::string& path, const std::string& shown, int flags) {
  // Opened anew, a redirected stream would get a position of its own, and later output would overwrite it.
  const int stream = path == "/dev/stdout" ? STDOUT_FILENO : path == "/dev/stderr" ? STDERR_FILENO : -1;
  Descriptor file(stream >= 0 ? fcntl(stream, F_DUPFD_CLOEXEC, 0)
                              : open(path.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC | flags, 0666));
  if (!file) {
    throw InputError({shown}, "cannot write the file: " + system_reason(),
                     "choose a path in a folder that exists and that you may write to");
  }
  return file;
}

// Only the reader of standard output may stop early. One that was named as a file has lost its report.
bool write_to_file(const std::string& path, const Descriptor& file, std::string_view bytes) {
  return path == "/dev/stdout" ? write_to_reader(file.get(), bytes) : write_all(file.get(), bytes);
}

RigError write_error(const std::string& path) {
  return {fmt::format("cannot write {}: {}", path, system_reason()),
          "free some space or choose another path"};
}

}  // namespace

bool write_to_reader(int descriptor, std::string_view bytes) {
  return write_all(descriptor, bytes) || errno == EPIPE;
}

WholeFile::WholeFile(std::string path) : path_(std::move(path)) {
  if (is_stream(path_)) {
    file_ = open_to_write(path_, path_, O_APPEND);
    return;
  }
  std::error_code missing;
  final_path_ = fs::is_symlink(path_, missing) ? fs::weakly_canonical(path_, missing).string() : path_;
  draft_path_ = fmt::format("{}.{}.tmp", final_path_, getpid());
  file_ = open_to_write(draft_path_, path_, O_TRUNC);
  if (fs::is_regular_file(final_path_, missing))
    fs::permissions(draft_path_, fs::status(final_path_).permissions(), missing);
}

WholeFile::~WholeFile() {
  if (!draft_path_.empty()) unlink(draft_path_.c_str());
}

void WholeFile::write(std::string_view bytes) {
  if (!write_to_file(path_, file_, bytes)) throw write_error(path_);
}

void WholeFile::commit() {
  if (!draft_path_.empty() && rename(draft_path_.c_str(), final_path_.c_str()) != 0) throw write_error(path_);
  draft_path_.clear();
}

void write_whole_file(const std::string& path, std::string_view bytes) {
  WholeFile file(path);
  file.write(bytes);
  file.commit();
}

void refuse_unwritable(const std::string& path) {
  // The reader of a named pipe would take this for the end.
  if (std::error_code missing; !fs::is_fifo(path, missing)) const WholeFile draft(path);
}

LineFile::LineFile(std::string path)
    : path_(std::move(path)), file_(open_to_write(path_, path_, is_stream(path_) ? O_APPEND : O_TRUNC)) {
  size_ = lseek(file_.get(), 0, SEEK_END);
}

void LineFile::append(std::string_view lines) {
  if (write_to_file(path_, file_, lines)) {
    size_ += static_cast<off_t>(lines.size());
    return;
  }
  const int cause = errno;
  [[maybe_unused]] const int cut = ftruncate(file_.get(), size_);
  errno = cause;
  throw write_error(path_);
}

}  // namespace manx
