// class_suggestions.cpp: the cases that any class invites.
#include <fmt/format.h>

#include <algorithm>

#include "tools/paths/design/suggestion.hpp"

namespace manx::paths {
namespace {

using MemberKind = Member::Kind;

struct Mirror {
  const char* first;
  const char* second;
  const char* subject;
  const char* rule;
};

constexpr Mirror mirrors[] = {
    {"==", "==", "equal both ways", "a == b gives the same as b == a, and a == a holds"},
    {"==", "!=", "equal and unequal", "a != b gives the opposite of a == b"},
    {"<", ">", "less and greater", "a < b gives the same as b > a, also when one is empty or they are equal"},
    {"<=", ">=", "at most and at least", "a <= b gives the same as b >= a"},
    {"<", ">=", "less and at least", "a < b gives the opposite of a >= b"},
    {">", "<=", "greater and at most", "a > b gives the opposite of a <= b"},
    {"<", "==", "less and equal", "just one of a < b, a == b and b < a holds"},
    {"<=>", "<=>", "order both ways", "a <=> b gives the reverse of b <=> a"},
    {"+", "+=", "plus and add to", "a + b gives what a += b leaves in a"},
    {"-", "-=", "minus and take from", "a - b gives what a -= b leaves in a"},
    {"*", "*=", "times and multiply", "a * b gives what a *= b leaves in a"},
    {"/", "/=", "over and divide", "a / b gives what a /= b leaves in a"},
    {"+", "-", "plus and minus", "a + b - b gives a"},
    {"++", "--", "step and back", "++a and then --a leaves a as it was"}};

void suggest_lifetime(const Class& type, std::vector<Suggestion>& suggestions) {
  const auto add = [&](const char* kind, std::string subject, std::string text) {
    suggestions.push_back({kind, std::move(subject), std::move(text)});
  };
  const auto declares = [&](MemberKind kind) {
    return std::ranges::count(type.members, kind, &Member::kind) != 0;
  };
  const auto offers = [&](MemberKind kind) {
    return std::ranges::any_of(type.members,
                               [&](const Member& it) { return it.kind == kind && !it.is_deleted; });
  };
  // The compiler writes a copy for a class that declares none, unless it declares a move.
  const auto copies = [&](MemberKind kind) {
    return offers(kind) || !(declares(kind) || declares(MemberKind::move_constructor) ||
                             declares(MemberKind::move_assignment));
  };
  for (const Member& member : type.members) {
    if (member.kind == MemberKind::constructor && !member.is_deleted)
      add("lifetime", "construction",
          fmt::format("construct with {}, and check every accessor", member.signature));
  }
  if (!declares(MemberKind::constructor))
    add("lifetime", "construction", "construct one, and check every accessor");
  if (copies(MemberKind::copy_constructor))
    add("lifetime", "copy", "a copy equals its original, and outlives it; a change to one leaves the other");
  if (copies(MemberKind::copy_assignment)) {
    add("lifetime", "copy assignment",
        "after a = b, a equals b, shares nothing with it, and has released what it held");
    add("self", "assignment to itself", "a = a leaves a as it was");
  }
  if (offers(MemberKind::move_constructor))
    add("lifetime", "move",
        "a move hands everything over, and its source can still be assigned and destroyed");
  if (offers(MemberKind::move_assignment)) {
    add("lifetime", "move assignment", "a = std::move(b) hands everything over, and releases what a held");
    add("self", "move to itself", "a = std::move(a) leaves a fit to be destroyed");
  }
  add("lifetime", "destruction",
      type.bases.empty()
          ? "destruction releases all that it holds, once"
          : "destruction releases all that it holds, once, also through a pointer to its base");
}

}  // namespace

std::vector<Suggestion> suggest_for_class(const Class& type,
                                          std::span<const Function* const> free_operators) {
  std::vector<Suggestion> suggestions;
  suggest_lifetime(type, suggestions);
  const auto is_own_kind = [&](const Variable& parameter) { return parameter.type.class_id == type.id; };
  std::set<std::string> names;
  for (const Member& member : type.members) {
    if (member.kind != MemberKind::method || member.is_deleted) continue;
    // With no parameter these are a sign, or a dereference.
    if (!member.parameters.empty() || member.name == "operator++" || member.name == "operator--")
      names.insert(member.name);
    if (member.is_static || std::ranges::none_of(member.parameters, is_own_kind)) continue;
    suggestions.push_back(
        {"self", member.name + " itself", fmt::format("pass an object to its own {}", member.signature)});
  }
  for (const Function* function : free_operators) {
    if (std::ranges::any_of(function->parameters, is_own_kind)) names.insert(function->short_name);
  }
  for (const Mirror& mirror : mirrors) {
    if (names.contains(std::string("operator") + mirror.first) &&
        names.contains(std::string("operator") + mirror.second))
      suggestions.push_back({"mirror", mirror.subject, mirror.rule});
  }
  return suggestions;
}

}  // namespace manx::paths
