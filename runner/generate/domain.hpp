// domain.hpp: the values that one parameter may be given.
//
// Every value has a rank: a whole number that orders it. For a string or a byte string that is its length. So
// boundaries, random draws and shrinking are each written once.
#pragma once
#include <cstdint>
#include <string>
#include <vector>

#include "image/test.hpp"

namespace manx {

struct Datum {
  Unsigned128 rank = 0;
  std::string bytes;  // of a string or a byte string

  bool operator==(const Datum&) const = default;
};

// An equivalence class. Both ends are in it.
struct ValueClass {
  Unsigned128 low = 0;
  Unsigned128 high = 0;

  [[nodiscard]] bool holds(Unsigned128 rank) const { return low <= rank && rank <= high; }
};

class Domain {
 public:
  enum class Sort : uint8_t { integer, real, text, bytes, word };

  // Reads the parameter's classes from the test's options. Throws InputError.
  Domain(const Test& test, const Parameter& parameter);

  [[nodiscard]] Sort sort() const { return sort_; }
  [[nodiscard]] bool has_length() const { return sort_ == Sort::text || sort_ == Sort::bytes; }
  [[nodiscard]] bool is_declared() const { return is_declared_; }
  [[nodiscard]] const std::vector<ValueClass>& classes() const { return classes_; }
  // Null if it is in none, as a NaN is.
  [[nodiscard]] const ValueClass* class_of(Unsigned128 rank) const;

  [[nodiscard]] Unsigned128 rank_of(double number) const;
  [[nodiscard]] double real_at(Unsigned128 rank) const;
  // Of the value in the class that is nearest to 0.
  [[nodiscard]] Unsigned128 simplest(const ValueClass& within) const;

  // As in a test list.
  [[nodiscard]] std::string text_of(const Datum& datum) const;

 private:
  [[nodiscard]] Unsigned128 read_rank(std::string_view text) const;
  void read_classes(std::string_view text, const Test& test);

  const Parameter& parameter_;
  Sort sort_ = Sort::integer;
  Unsigned128 zero_ = 0;  // its rank
  bool is_declared_ = false;
  std::vector<ValueClass> classes_;
  std::vector<std::string_view> words_;  // that a string is chosen from
};

bool can_generate(const Parameter& parameter);

}  // namespace manx
