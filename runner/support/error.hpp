// error.hpp: the two ways that the runner gives up. Each names the cause and the next step.
#pragma once
#include <stdexcept>
#include <string>
#include <string_view>

namespace manx {

// A place in a user's file. With no line it is the whole file, and with no file the command line.
struct Place {
  std::string_view file;
  int line = 0;
};

// "file:line: KIND: cause", and below it "  next: ...". Safe to print.
std::string diagnostic(Place place, std::string_view kind, std::string_view cause, std::string_view next);

// what() is the finished message, safe to print.
class Error : public std::runtime_error {
 public:
  Error(Place place, std::string_view cause, std::string_view next);

  // The first line of the cause alone.
  [[nodiscard]] const std::string& summary() const { return summary_; }

  friend std::string cause_of(const std::exception& error);

 private:
  std::string summary_;
  std::string as_cause_;
};

// Bad usage or input, found before anything runs.
class InputError : public Error {
 public:
  using Error::Error;
};

// The emulator, board, link or disk failed. No test is to blame.
class RigError : public Error {
 public:
  RigError(std::string_view cause, std::string_view next) : Error({}, cause, next) {}
};

// The whole message but the word "error", to stand within another.
std::string cause_of(const std::exception& error);

// The text for errno's present value.
std::string system_reason();

}  // namespace manx
