// descriptor.hpp: owns a file descriptor, and reads and writes through one.
#pragma once
#include <string>
#include <string_view>
#include <utility>

namespace manx {

constexpr int stdin_fd = 0;
constexpr int stdout_fd = 1;
constexpr int stderr_fd = 2;

class Descriptor {
 public:
  explicit Descriptor(int number = -1) : number_(number) {}
  Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
  Descriptor& operator=(Descriptor&& other) noexcept {
    std::swap(number_, other.number_);
    return *this;
  }
  ~Descriptor();

  // Takes a descriptor that this process inherited, and keeps it from its own children.
  static Descriptor inherit(int number, bool may_block);

  // Gives up the ownership.
  int release() { return std::exchange(number_, -1); }
  // Another descriptor of the same file, numbered `lowest` or above.
  [[nodiscard]] Descriptor duplicate(int lowest) const;

  [[nodiscard]] int get() const { return number_; }
  explicit operator bool() const { return number_ >= 0; }

 private:
  int number_;
};

bool is_terminal(int descriptor);

// Returns false, with errno set, if not every byte was written.
bool write_all(int descriptor, std::string_view bytes);

// Removes from `bytes` what is written without waiting, or all of them if the reader has gone.
void write_available(int descriptor, std::string& bytes);

// Appends what has arrived, up to a bounded amount. Returns false once the other end has closed.
bool read_available(int descriptor, std::string& bytes, size_t max_bytes = 65536);

// Appends exactly what is in a pipe now, since its writer might never stop.
void read_pending(int descriptor, std::string& bytes);

// As read_available, but keeps only the last few kilobytes. Closes `descriptor` at its end.
void read_messages(Descriptor& descriptor, std::string& messages);

}  // namespace manx
