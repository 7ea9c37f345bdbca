#include "tools/paths/probes/probe_text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

namespace manx::paths {
namespace {

// As in src/features/probes/paths.h.
enum class CallFlag : uint8_t { pending = 1, decided = 2, stopping = 4, abandoned = 8 };

// How the probes of one predicate work out the number of its evaluation.
struct Numbering {
  std::vector<size_t> ways;
  std::vector<size_t> sums;    // on coming to each condition, if there is only one way to each
  std::optional<size_t> slot;  // of the frame, which otherwise holds the sum
};

// A piece of a probe is some expressions, each with a comma after it.
class ProbeWriter {
 public:
  ProbeWriter(const Function& function, const Layout& layout)
      : function_(function), graph_(function.graph), layout_(layout), counters_(graph_.branches.size()) {
    for (size_t counter = 0; counter < layout.branches.size(); ++counter)
      counters_[layout.branches[counter]] = counter;
    for (size_t branch = 1; branch < graph_.branches.size(); ++branch)
      first_branches_.try_emplace(graph_.nodes[graph_.branches[branch].from].point, branch);
    for (size_t index = 0; index < function.handler_branches.size(); ++index)
      first_handler_bits_.try_emplace(function.handler_branches[index].point,
                                      layout.first_handler_branch_bit + index);
    for (const Predicate& predicate : function.predicates) numberings_.push_back(number(predicate));
  }

  void write(const ProbeSite& site, instrument::Edits& edits) const {
    using enum ProbeSite::Kind;
    const instrument::Range range{site.begin, site.end};
    // Clang may run both arms of a ?: if it can evaluate them, as it can a guarded probe.
    const auto either = [](const std::string& if_true, const std::string& if_false) {
      return fmt::format(" && ({}1)) || ({}0))", if_true, if_false);
    };
    // What goes before a statement makes one statement with it, so its end need not be known.
    const auto prefix = [&](const std::string& piece) {
      edits.insert(site.begin, " if (" + piece + "0) {} else ");
    };
    const auto if_pending = [&](const std::string& piece, const std::string& otherwise) {
      return fmt::format("(({}(&manx_call){}, ", name("was_pending"), either(piece, otherwise));
    };
    switch (site.kind) {
      case body:
        return edits.wrap(range, fmt::format("{{ {} {}(void)0; ", frame(), entry()), " }");
      case handler:
        return edits.wrap(range,
                          fmt::format("{{ {}{}(void)0; ", set(CallFlag::abandoned),
                                      note(layout_.first_handler_bit + site.number)),
                          " }");
      case condition:
        return edits.wrap(range, is_cpp() ? "((static_cast<bool>((" : "((!!((",
                          "))" + either(outcome(site, 0), outcome(site, 1)));
      case kept_condition:
        return edits.wrap(
            range, fmt::format("(__extension__ ({{ {} manx_value = (", is_cpp() ? "auto" : "__auto_type"),
            fmt::format("); (((manx_value ? 1 : 0){}; manx_value; }}))",
                        either(outcome(site, 0), outcome(site, 1))));
      case arm:
        return prefix(outcome(site, site.number));
      case missing_else:
        return edits.wrap(range, "{ ", fmt::format(" }} else {{ {}(void)0; }}", outcome(site, site.number)));
      case loop:
        return edits.insert(site.begin,
                            fmt::format(" for (bool manx_once = true; manx_once; {}manx_once = false) ",
                                        if_pending("", outcome(site, site.number))));
      case loop_break:
      case selection:
        return prefix(set(CallFlag::pending));
      case label:
        return prefix(if_pending(outcome(site, site.number), ""));
      case label_of_declaration:
        return edits.insert(site.begin,
                            fmt::format(" {}(void)0; ", if_pending(outcome(site, site.number), "")));
      case missing_default:
        return edits.insert(site.begin, fmt::format(" if (0) {{ default: {}(void)0; break; }} else ",
                                                    if_pending(outcome(site, site.number), "")));
      case computed_goto:
        return edits.wrap(range, '(' + set(CallFlag::pending), ")");
      case stop:
        return edits.wrap(range, '(' + set(CallFlag::stopping), ")");
    }
  }

 private:
  [[nodiscard]] bool is_cpp() const { return function_.call_form.is_cpp; }

  [[nodiscard]] std::string name(const char* probe) const {
    return fmt::format("manx_{}_{}", function_.may_be_constexpr ? "guarded" : "paths", probe);
  }

  [[nodiscard]] std::string set(CallFlag flag) const {
    return fmt::format("{}(&manx_call, {}), ", name("set"), static_cast<int>(flag));
  }

  [[nodiscard]] std::string note(size_t bit) const { return fmt::format("{}({}), ", name("note"), bit); }

  Numbering number(const Predicate& predicate) {
    Numbering numbering{predicate.ways_from(), std::vector<size_t>(predicate.conditions.size())};
    std::set<size_t> reached;
    for (size_t index = 0; index < predicate.conditions.size(); ++index) {
      for (const bool holds : {false, true}) {
        const size_t next = predicate.conditions[index].next[holds ? 1 : 0];
        if (next >= numbering.sums.size()) continue;
        numbering.sums[next] = numbering.sums[index] + addend(predicate, numbering, index, holds);
        if (!reached.insert(next).second && !numbering.slot) numbering.slot = slot_count_++;
      }
    }
    return numbering;
  }

  static size_t addend(const Predicate& predicate, const Numbering& numbering, size_t condition, bool holds) {
    const size_t if_false = predicate.conditions[condition].next[0];
    return !holds ? 0 : if_false < numbering.ways.size() ? numbering.ways[if_false] : 1;
  }

  [[nodiscard]] std::string frame() const {
    const auto array = [](const char* declaration, size_t size) {
      return size != 0 ? fmt::format(" {}[{}];", declaration, size) : "";
    };
    return fmt::format(
        "struct {{ struct ManxPathsCall manx_head;{}{}{} }} manx_call __attribute__((__cleanup__({}))){};",
        array("unsigned long manx_wide", layout_.wide_count),
        array("unsigned char manx_narrow", layout_.branches.size() - layout_.wide_count),
        array("unsigned short manx_sums", slot_count_), name("leave"),
        function_.may_be_constexpr ? " = {}" : "");
  }

  // The path of a mark must be seen even if others add up to it. After a longjmp, counts may be no path at
  // all, and must then hide none.
  [[nodiscard]] int64_t kept_up_to() const {
    int64_t most = function_.returns_twice ? UINT8_MAX : 0;
    for (const Mark& mark : layout_.function->marks) {
      for (const int64_t count : flow_of(graph_, mark.path)) most = std::max(most, count);
    }
    return std::min<int64_t>(most, UINT8_MAX);
  }

  [[nodiscard]] std::string entry() const {
    std::string piece =
        fmt::format("{}(&manx_call, {}, {}, {}, {}, {}), ", name("enter"), layout_.number, layout_.first_bit,
                    layout_.wide_count, layout_.branches.size(), kept_up_to());
    if (function_.is_template) piece += name("name") + "(&manx_call), ";
    if (!function_.sites.front().is_before_body) return piece + ending(graph_.branches.front());
    // If the body makes no decision, all the ways out of the initializers end alike.
    const bool decides = std::ranges::any_of(function_.sites, [&](const ProbeSite& site) {
      return !site.is_before_body && site.point && first_branches_.contains(*site.point);
    });
    return piece + name("adopt") + "(&manx_call, this), " + (decides ? "" : ending(graph_.branches.back()));
  }

  // Each lap of an endless loop is a path, which starts as the call did.
  [[nodiscard]] std::string ending(const Branch& branch) const {
    if (branch.ending == Ending::throws || branch.ending == Ending::stops) return set(CallFlag::decided);
    if (branch.ending != Ending::repeats_for_ever) return "";
    std::string piece = name("report") + "(&manx_call), ";
    if (branch.loop_head == 0) return piece;
    const std::set<size_t> loop = nodes_joined_to(graph_, branch.loop_head, &Edge::from, &Edge::to);
    for (size_t counter = 0; counter < layout_.branches.size(); ++counter) {
      if (!loop.contains(graph_.branches[layout_.branches[counter]].from)) continue;
      const bool is_wide = counter < layout_.wide_count;
      piece += fmt::format("manx_call.manx_{}[{}] = 0, ", is_wide ? "wide" : "narrow",
                           is_wide ? counter : counter - layout_.wide_count);
    }
    return piece;
  }

  [[nodiscard]] std::string evaluation(size_t place, size_t condition, bool holds) const {
    const Predicate& predicate = function_.predicates[place];
    const Numbering& numbering = numberings_[place];
    if (numbering.ways.front() > max_evaluations) return "";
    const bool is_last = predicate.conditions[condition].next[holds ? 1 : 0] >= predicate.conditions.size();
    const size_t more =
        addend(predicate, numbering, condition, holds) + (is_last ? layout_.predicate_bits[place] : 0);
    if (!numbering.slot) return is_last ? note(numbering.sums[condition] + more) : "";
    const std::string slot = fmt::format("manx_call.manx_sums[{}]", *numbering.slot);
    const std::string sum = condition == 0 ? std::to_string(more) : fmt::format("{} + {}", slot, more);
    return is_last ? fmt::format("{}({}), ", name("note"), sum) : fmt::format("{} = {}, ", slot, sum);
  }

  // A decision in a handler is no part of the graph, and so has bits in place of counters.
  [[nodiscard]] std::string outcome(const ProbeSite& site, size_t number) const {
    std::string piece = site.predicate ? evaluation(*site.predicate, site.condition, number == 0) : "";
    if (site.point && first_handler_bits_.contains(*site.point))
      return piece + note(first_handler_bits_.at(*site.point) + number);
    const auto first = site.point ? first_branches_.find(*site.point) : first_branches_.end();
    if (first == first_branches_.end()) return piece;
    const size_t branch = first->second + number;
    if (site.is_before_body)
      return fmt::format("{}{}(this, {}, {}), ", piece, name("count_early"), layout_.number,
                         counters_[branch]);
    return fmt::format("{}{}(&manx_call, {}), {}", piece, name("count"), counters_[branch],
                       ending(graph_.branches[branch]));
  }

  const Function& function_;
  const FlowGraph& graph_;
  const Layout& layout_;
  std::vector<size_t> counters_;                 // of each branch
  std::map<size_t, size_t> first_branches_;      // by the point of their decision
  std::map<size_t, size_t> first_handler_bits_;  // likewise
  std::vector<Numbering> numberings_;
  size_t slot_count_ = 0;
};

}  // namespace

void add_probes(const Function& function, const Layout& layout, instrument::Edits& edits) {
  const ProbeWriter writer(function, layout);
  for (const ProbeSite& site : function.sites) writer.write(site, edits);
}

}  // namespace manx::paths
