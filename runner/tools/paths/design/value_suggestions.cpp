// value_suggestions.cpp: boundary values and equivalence classes.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>
#include <map>

#include "tools/paths/design/suggestion.hpp"

namespace manx::paths {
namespace {

using TypeKind = ValueType::Kind;
using Comparisons = std::vector<const Comparison*>;

class ValueAdviser {
 public:
  ValueAdviser(const Variable& variable, bool is_parameter, std::vector<Suggestion>& suggestions)
      : name_(variable.name), type_(variable.type), is_parameter_(is_parameter), suggestions_(suggestions) {}

  void advise(const Comparisons& comparisons) {
    switch (type_.kind) {
      case TypeKind::integer:
        return advise_integer(comparisons);
      case TypeKind::real:
        return advise_real(comparisons);
      case TypeKind::enumeration:
        return advise_enumeration();
      case TypeKind::boolean:
        return add("equivalence", "false, true", {"0", "1"}, "int");
      case TypeKind::text:
        return add("boundary",
                   "empty, one character, the longest that fits, one longer, and null if that is allowed",
                   {"\"\"", "\"a\""}, "const char*");
      case TypeKind::pointer:
        return add("equivalence", "null, and valid", {}, "");
      case TypeKind::other:
        return;
    }
  }

 private:
  void add(const char* kind, const std::string& text, std::vector<std::string> values,
           const char* value_type) {
    suggestions_.push_back({kind, name_,
                            fmt::format("{}{}: {}", is_parameter_ ? "" : "bring about ", name_, text),
                            std::move(values), value_type});
  }

  template <class Values>
  void add_integers(const char* kind, const std::string& text, const Values& values) {
    std::vector<std::string> literals;
    for (const Integer value : values) literals.push_back(integer_literal(value));
    add(kind, text, literals, type_.least < 0 ? "long long" : "unsigned long long");
  }

  void advise_integer(const Comparisons& comparisons) {
    std::set<Integer> boundaries;
    if (is_parameter_) boundaries = {type_.least, -1, 0, 1, type_.most};
    std::set<Integer> class_starts{type_.least};
    for (const Comparison* comparison : comparisons) {
      const Integer constant = comparison->constant;
      boundaries.insert({constant - 1, constant, constant + 1});
      if (comparison->relation != "<=" && comparison->relation != ">") class_starts.insert(constant);
      if (comparison->relation != "<" && comparison->relation != ">=") class_starts.insert(constant + 1);
    }
    const auto is_outside = [&](Integer value) { return value < type_.least || value > type_.most; };
    std::erase_if(boundaries, is_outside);
    std::erase_if(class_starts, is_outside);
    if (!boundaries.empty())
      add_integers("boundary", fmt::format("{}", fmt::join(boundaries, ", ")), boundaries);
    if (class_starts.size() > 1) advise_classes(class_starts);
  }

  // A realistic value stands for a class that runs to the type's end, and the middle for any other.
  void advise_classes(const std::set<Integer>& starts) {
    std::vector<std::string> classes;
    std::vector<Integer> typical;
    for (auto start = starts.begin(); start != starts.end(); ++start) {
      const Integer first = *start;
      const Integer last = std::next(start) != starts.end() ? *std::next(start) - 1 : type_.most;
      classes.push_back(first == last ? fmt::format("{}", first) : fmt::format("{} to {}", first, last));
      const Integer inward = std::min<Integer>((last - first) / 2, 10);
      typical.push_back(last == type_.most     ? first + inward
                        : first == type_.least ? last - inward
                                               : first + (last - first) / 2);
    }
    add_integers("equivalence", fmt::format("one from each of {}", fmt::join(classes, "; ")), typical);
  }

  void advise_enumeration() {
    std::vector<std::string> names;
    std::set<Integer> values;
    for (const auto& [name, value] : type_.enumerators) {
      names.push_back(name);
      values.insert(value);
    }
    if (!values.empty())
      add_integers("equivalence", fmt::format("each of {}", fmt::join(names, ", ")), values);
  }

  void advise_real(const Comparisons& comparisons) {
    std::set<double> constants;
    if (is_parameter_) constants.insert(0);
    for (const Comparison* comparison : comparisons) {
      if (std::isfinite(comparison->real_constant)) constants.insert(comparison->real_constant);
    }
    std::vector<std::string> values;
    for (const double constant : constants) {
      // A step that a float can show too.
      const double step = std::max(std::abs(constant), 1.0) * 1e-6;
      for (const double value : {constant - step, constant, constant + step}) {
        if (std::isfinite(value)) values.push_back(fmt::format("{:.9g}", value));
      }
    }
    if (is_parameter_) values.insert(values.end(), {"-INFINITY", "INFINITY", "NAN"});
    if (!values.empty()) add("boundary", fmt::format("{}", fmt::join(values, ", ")), values, "double");
  }

  const std::string& name_;
  const ValueType& type_;
  bool is_parameter_;
  std::vector<Suggestion>& suggestions_;
};

}  // namespace

// C has no literal for the least long long, nor a plain one above the greatest.
std::string integer_literal(Integer value) {
  if (value == INT64_MIN) return "(-9223372036854775807 - 1)";
  return fmt::format("{}{}", value, value > INT64_MAX ? "U" : "");
}

std::vector<Suggestion> suggest_values(const Function& function) {
  std::map<std::string_view, Comparisons> by_subject;
  for (const Comparison& comparison : function.comparisons)
    by_subject[comparison.subject.name].push_back(&comparison);
  std::vector<Suggestion> suggestions;
  for (const Variable& parameter : function.parameters) {
    if (parameter.name.empty()) continue;
    ValueAdviser(parameter, true, suggestions).advise(by_subject[parameter.name]);
    by_subject.erase(parameter.name);
  }
  for (const auto& [subject, comparisons] : by_subject)
    ValueAdviser(comparisons.front()->subject, false, suggestions).advise(comparisons);
  return suggestions;
}

}  // namespace manx::paths
