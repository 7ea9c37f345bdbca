#include "tools/model/cases/case_list.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "plan/test_list.hpp"
#include "support/text.hpp"
#include "support/typed_text.hpp"
#include "system/notices.hpp"
#include "tools/model/markov/walker.hpp"

namespace manx::model {
namespace {

std::string expectation(std::string_view response) {
  return ' ' + (std::ranges::all_of(response, is_word_byte) && !response.empty() ? std::string(response)
                                                                                 : quote(response));
}

// Two stimuli such as "+" and "-" must not quietly run one step.
void refuse_shared_steps(const Model& model) {
  std::unordered_map<std::string_view, Index> owners;
  for (const Arc& arc : model.arcs) {
    const Stimulus& stimulus = model.stimuli[arc.stimulus];
    if (stimulus.instances.empty() || arc.response || stimulus.name.ends_with(')')) continue;
    const Stimulus& owner =
        model.stimuli[owners.try_emplace(stimulus.instances[0][0], arc.stimulus).first->second];
    if (trim(owner.name) == trim(stimulus.name)) continue;
    throw InputError(
        arc.place,
        fmt::format("the stimuli {} and {} would both run the step {}", quote(abridge(owner.name)),
                    quote(abridge(stimulus.name)), abridge(stimulus.instances[0][0])),
        "tell them apart by letters or digits");
  }
}

}  // namespace

std::string tags_of(const Model& model, const Case& arcs) {
  std::set<std::string_view> requirements;
  for (const Index arc : arcs)
    requirements.insert(model.arcs[arc].requirements.begin(), model.arcs[arc].requirements.end());
  std::string tags;
  for (std::string_view requirement : requirements) {
    if (requirement.starts_with('@')) requirement.remove_prefix(1);
    std::string tag = printable(trim(with_plain_spaces(requirement)));
    std::ranges::replace_if(tag, [](char c) { return contains(" \t\n\"'#", {&c, 1}); }, '_');
    if (!tag.empty()) tags += " @" + tag;
  }
  return tags;
}

void for_each_step(const Model& model, const Case& arcs, uint64_t variety, bool with_states,
                   const std::function<void(size_t, std::string_view)>& take) {
  for (size_t position = 0; position < arcs.size(); ++position) {
    const Arc& arc = model.arcs[arcs[position]];
    if (const Stimulus& stimulus = model.stimuli[arc.stimulus]; !stimulus.instances.empty()) {
      const Instance& steps =
          stimulus.instances[stir(stir(0, variety), position) % stimulus.instances.size()];
      const std::vector<std::string>& early = stimulus.early_responses;
      for (size_t at = 0; at < steps.size(); ++at) {
        if (!arc.response) {
          take(position, steps[at]);
        } else {
          take(position, steps[at] + expectation(at + 1 == steps.size() ? *arc.response
                                                 : early.empty()        ? "null"
                                                                        : early[at]));
        }
      }
    }
    if (!with_states) continue;
    const std::string state = as_identifier(arc.arrival.value_or(model.states[arc.to].name));
    if (!state.empty()) take(position, state);
  }
}

CaseList::CaseList(const Model& model, const std::string& suite, bool with_states)
    : model_(model),
      prefix_("  " + as_identifier(suite.empty() ? model.name : suite) + '.'),
      with_states_(with_states) {
  if (as_identifier(suite) != suite) {
    throw InputError({}, fmt::format("--suite cannot be '{}'", abridge(suite)),
                     "give the first word of the STEP macros");
  }
  refuse_shared_steps(model);
}

void CaseList::add(std::string_view name, const Case& arcs, uint64_t variety, std::string_view comment) {
  const size_t start = scenarios_.size();
  scenarios_ += fmt::format("\nscenario \"{}\"{}{}{}{}\n", name, tags_of(model_, arcs), common_tags_,
                            comment.empty() ? "" : "  # ", comment);
  const size_t first_step = scenarios_.size();
  for_each_step(model_, arcs, variety, with_states_, [this](size_t /*position*/, std::string_view step) {
    scenarios_.append(prefix_).append(step) += '\n';
  });
  if (scenarios_.size() > size_t{256} << 20)
    throw InputError({}, "the list is over the limit of 256 MiB",
                     "ask for fewer cases, or shorten the stimuli");
  if (scenarios_.size() == first_step) {
    scenarios_.resize(start);
    ++empty_count_;
  } else {
    scenarios_ += "end\n";
  }
}

std::string CaseList::finish(std::string_view summary) const {
  if (empty_count_ != 0) warn({}, "left out for having no stimulus: " + count_of(empty_count_, "case"));
  const std::string head =
      fmt::format("Made by `manx model` from {}.\n{}", model_.states[0].place.file, summary);
  std::string text = indent(printable(head), "# ") + scenarios_;
  if (static_cast<size_t>(std::ranges::count(text, '\n')) > max_list_lines)
    warn({}, fmt::format("the list is over the {} lines that 'manx run' takes", max_list_lines),
         "split it between scenarios");
  return text;
}

}  // namespace manx::model
