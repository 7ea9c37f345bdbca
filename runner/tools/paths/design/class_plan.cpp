#include "tools/paths/design/class_plan.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <functional>

namespace manx::paths {
namespace {

// Tarjan's method, which finishes each group after those that it calls.
class CallOrder {
 public:
  explicit CallOrder(const EdgeLists& callees) : callees_(callees), lowest_(callees.size()) {
    for (size_t node = 0; node < callees.size(); ++node) visit(node);
  }

  EdgeLists groups;

 private:
  static constexpr size_t finished = SIZE_MAX;

  size_t visit(size_t node) {
    if (lowest_[node] != 0) return lowest_[node];
    open_.push_back(node);
    const size_t depth = lowest_[node] = open_.size();
    for (const size_t callee : callees_[node]) lowest_[node] = std::min(visit(callee), lowest_[node]);
    if (lowest_[node] != depth) return lowest_[node];
    const std::span group = std::span(open_).subspan(depth - 1);
    for (const size_t member : group) lowest_[member] = finished;
    std::ranges::sort(groups.emplace_back(group.begin(), group.end()));
    open_.resize(depth - 1);
    return finished;
  }

  const EdgeLists& callees_;
  std::vector<size_t> lowest_;
  std::vector<size_t> open_;
};

const PathPlan* plan_of(std::string_view id, const PlanIndex& plans) {
  const auto found = plans.find(id);
  return found != plans.end() ? found->second : nullptr;
}

bool redefines(const Member& member, const Member& of_base) {
  return member.kind == Member::Kind::method && member.name == of_base.name &&
         (member.signature == of_base.signature || member.overrides);
}

// A call is to an id. In a template it may be to a bare name, and a virtual one is to a member of a base.
std::multimap<std::string_view, size_t> members_by_call(const ClassPlan& plan) {
  std::multimap<std::string_view, size_t> index;
  for (size_t number = 0; number < plan.members.size(); ++number) {
    const Member& member = *plan.members[number].member;
    index.emplace(member.id, number);
    index.emplace(member.name, number);
    for (const Member& of_base : plan.type->members_of_bases) {
      if (member.overrides && of_base.signature == member.signature && &of_base != &member)
        index.emplace(of_base.id, number);
    }
  }
  return index;
}

// A call such as Base<T>::add is to the members of that name in the bases. Any other is as it stands.
std::vector<std::string> resolve_call(const std::string& call, const Class& type) {
  const size_t end = call.find(qualifier_end);
  if (end == std::string::npos) return {call};
  const std::string name = call.substr(end + 1);
  if (call.substr(0, end) == type.id) return {name};
  std::vector<std::string> ids;
  for (const Member& member : type.members_of_bases) {
    if (member.name == name && type.base_ids.contains(call.substr(0, end))) ids.push_back(member.id);
  }
  return ids;
}

void list_members(ClassPlan& plan, const PlanIndex& plans) {
  const Class& type = *plan.type;
  std::map<std::string_view, std::string_view> owner_of_name;
  for (const Member& member : type.members) {
    owner_of_name[member.name] = member.owner;
    if (member.is_deleted) continue;
    const bool is_new =
        std::ranges::none_of(type.members_of_bases, [&](const Member& it) { return redefines(member, it); });
    plan.members.push_back({&member, plan_of(member.id, plans),
                            is_new && !member.overrides ? "new" : "overridden",
                            member.is_pure ? "none" : "full"});
  }
  for (const Member& member : type.members_of_bases) {
    const bool is_hidden = owner_of_name.try_emplace(member.name, member.owner).first->second != member.owner;
    if (is_hidden || member.kind != Member::Kind::method || member.access == "private" || member.is_deleted)
      continue;
    plan.members.push_back(
        {&member, plan_of(member.id, plans), "inherited", member.is_pure ? "none" : "light"});
  }
}

// Adds what `function` raises or passes on. What a handler of its own names stays within it.
void add_exceptions(const Function& function,
                    const std::function<std::vector<const Function*>(const std::string&)>& find,
                    std::set<const Function*>& seen, std::set<std::string>& exceptions) {
  std::set<std::string> found;
  for (const std::string& call : function.calls) {
    for (const Function* callee : find(call)) {
      if (!seen.insert(callee).second) continue;
      found.insert(callee->raises.begin(), callee->raises.end());
      add_exceptions(*callee, find, seen, found);
    }
  }
  for (const Handler& handler : function.handlers)
    handler.type == "..." ? found.clear() : void(found.erase(handler.type));
  exceptions.merge(found);
}

// Inherited code behaves anew if it calls what the class overrides. Callees have been looked at already.
void retest_if_changed(PlannedMember& member, std::span<const size_t> callees, const ClassPlan& plan) {
  for (const size_t number : callees) {
    const PlannedMember& callee = plan.members[number];
    if (member.depth != "light") return;
    if (callee.origin == "overridden" && callee.member->overrides)
      member.why = fmt::format("it reaches {}, which the class overrides", callee.member->signature);
    if (member.why.empty()) member.why = callee.why;
    if (!member.why.empty()) member.depth = "full";
  }
}

// "Stack<int>", from "void Stack<int>::push(int)".
std::string class_part(const std::string& function, const Class& type, const Member& member) {
  const size_t begin = function.find(type.name.substr(0, type.name.find(':')));
  const size_t end = function.rfind("::" + (member.name.starts_with("operator") ? "operator" : member.name));
  return begin < end && end != std::string::npos ? function.substr(begin, end - begin) : function;
}

}  // namespace

ClassPlan plan_class(const Class& type, const PlanIndex& plans) {
  ClassPlan plan{&type};
  list_members(plan, plans);
  const auto by_call = members_by_call(plan);
  const auto members_called = [&](const std::string& call) {
    std::vector<size_t> numbers;
    for (const std::string& callee : resolve_call(call, type)) {
      for (auto [next, end] = by_call.equal_range(callee); next != end; ++next)
        numbers.push_back(next->second);
    }
    return numbers;
  };
  const auto functions_called = [&](const std::string& call) {
    std::vector<const PathPlan*> found;
    for (const std::string& callee : resolve_call(call, type)) found.push_back(plan_of(callee, plans));
    for (const size_t number : members_called(call)) found.push_back(plan.members[number].plan);
    std::vector<const Function*> functions;
    for (const PathPlan* callee : found) {
      if (callee != nullptr) functions.push_back(callee->function);
    }
    return functions;
  };

  EdgeLists callees(plan.members.size());
  for (size_t number = 0; number < plan.members.size(); ++number) {
    PlannedMember& member = plan.members[number];
    if (member.plan == nullptr) continue;
    const Function& function = *member.plan->function;
    for (const std::string& call : function.calls)
      std::ranges::copy(members_called(call), std::back_inserter(callees[number]));
    std::ranges::sort(callees[number]);
    member.raises = function.raises;
    std::set<const Function*> seen{&function};
    add_exceptions(function, functions_called, seen, member.passes_on);
    if (member.origin == "inherited") continue;
    plan.functions.push_back(member.plan);
    for (const std::string& name : member.plan->evidence.instantiations) {
      if (type.is_template) plan.instantiations.insert(class_part(name, type, *member.member));
    }
  }
  for (const std::vector<size_t>& group : CallOrder(callees).groups) {
    std::vector<size_t> members;
    for (const size_t number : group) {
      for (const size_t fellow : group) retest_if_changed(plan.members[number], callees[fellow], plan);
      if (plan.members[number].depth != "none") members.push_back(number);
    }
    if (!members.empty()) plan.order.push_back(std::move(members));
  }
  return plan;
}

}  // namespace manx::paths
