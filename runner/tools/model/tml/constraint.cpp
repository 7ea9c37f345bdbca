#include "tools/model/tml/constraint.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <charconv>
#include <cmath>

#include "support/text.hpp"

namespace manx::model {
namespace {

constexpr int max_brackets = 100;

class Calculator {
 public:
  Calculator(std::string_view text, Place place, Constants& constants)
      : whole_(trim(text)), rest_(whole_), place_(place), constants_(constants) {}

  std::optional<double> run(Directives& directives) {
    std::optional<double> value;
    for (pass(0); !rest_.empty();) {
      if (take(';') || take_directive(directives) || take_assignment()) continue;
      if (value && rest_.starts_with(',')) refuse("it has a decimal comma");
      if (value) refuse(fmt::format("'{}' follows its value", abridge(rest_)));
      value = amount();
    }
    return value;
  }

 private:
  [[noreturn]] void refuse(std::string_view cause) const {
    throw InputError(place_, fmt::format("cannot use ($ {} $): {}", abridge(whole_), cause),
                     "write a value like 0.25 or 1/4, an assignment like p = 0.1, or assume(1) normalize(1)");
  }

  // And any blanks and comments that follow.
  void pass(size_t count) {
    rest_ = trim(rest_.substr(count));
    while (rest_.starts_with("//") || rest_.starts_with("/*")) {
      const bool is_block = rest_[1] == '*';
      const size_t end = rest_.find(is_block ? "*/" : "\n", 2);
      if (is_block && end == std::string_view::npos) refuse("'/*' is never closed");
      rest_ = trim(rest_.substr(is_block ? end + 2 : std::min(end, rest_.size())));
    }
  }

  bool take(char c) {
    if (!rest_.starts_with(c)) return false;
    pass(1);
    return true;
  }

  bool take_directive(Directives& directives) {
    const std::string_view name = word_at(rest_, 0);
    if (name != "assume" && name != "fill" && name != "normalize" && name != "emax") return false;
    pass(name.size());
    double argument = 1;
    if (take('(') && !take(')')) {
      argument = amount();
      if (!take(')')) refuse("a ')' is missing");
    }
    if (name == "normalize") {
      directives.normalize = argument;
    } else {
      // Equal shares have the most entropy.
      directives.assume = name == "assume" ? std::optional(argument) : std::nullopt;
      directives.fill = name == "fill" ? argument : 1;
    }
    take(',');
    return true;
  }

  bool take_assignment() {
    const std::string_view name = word_at(rest_, 0);
    const std::string_view before = rest_;
    pass(name.size());
    if (name.empty() || !take('=')) {
      rest_ = before;
      return false;
    }
    constants_[std::string(name)] = sum(0);
    take(',');
    return true;
  }

  double amount() {
    const double value = sum(0);
    if (!std::isfinite(value) || value < 0) refuse(fmt::format("it comes to {}", value));
    return value;
  }

  double sum(int depth) {
    double value = product(depth);
    while (rest_.starts_with('+') || rest_.starts_with('-')) value += product(depth);
    return value;
  }

  double product(int depth) {
    double value = power(depth);
    for (bool is_times = false; (is_times = take('*')) || take('/');)
      is_times ? value *= power(depth) : value /= power(depth);
    return value;
  }

  double power(int depth) {
    if (depth > max_brackets) refuse(fmt::format("it nests over the limit of {} levels", max_brackets));
    if (take('-')) return -power(depth + 1);
    if (take('+')) return power(depth + 1);
    const double base = operand(depth);
    return take('^') ? std::pow(base, power(depth + 1)) : base;
  }

  double operand(int depth) {
    double value = 0;
    if (take('(')) {
      value = sum(depth + 1);
      if (!take(')')) refuse("a ')' is missing");
      return value;
    }
    const std::string_view name = word_at(rest_, 0);
    if (!name.empty() && std::isdigit(static_cast<unsigned char>(name[0])) == 0) {
      const auto found = constants_.find(name);
      if (found == constants_.end()) refuse(fmt::format("nothing above gives '{}' a value", abridge(name)));
      pass(name.size());
      return found->second;
    }
    const auto [end, error] = std::from_chars(rest_.begin(), rest_.end(), value);
    if (error != std::errc()) refuse(fmt::format("a number should stand at '{}'", abridge(rest_)));
    pass(static_cast<size_t>(end - rest_.begin()));
    return value;
  }

  std::string_view whole_;
  std::string_view rest_;
  Place place_;
  Constants& constants_;
};

}  // namespace

std::optional<double> apply_constraint(std::string_view text, Place place, Constants& constants,
                                       Directives& directives) {
  return Calculator(text, place, constants).run(directives);
}

}  // namespace manx::model
