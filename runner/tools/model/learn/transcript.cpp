#include "tools/model/learn/transcript.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "support/text.hpp"

namespace manx::model {
namespace {

// Declares each response as it is first used.
class ResponseNames {
 public:
  // "beep+flash" is two responses.
  std::string cell_for(const std::string& text) {
    if (text == "null" || text == "illegal") return text;
    std::vector<std::string_view> parts = split(text, "+");
    if (!std::ranges::all_of(parts, is_fit_name) || fmt::format("{}", fmt::join(parts, "+")) != text)
      parts = {text};
    std::vector<std::string> names;
    for (const std::string_view part : parts) names.push_back(name_for(std::string(part)));
    return fmt::format("{}", fmt::join(names, " + "));
  }

  [[nodiscard]] const std::string& declarations() const { return declarations_; }

 private:
  const std::string& name_for(const std::string& text) {
    std::string& name = names_[text];
    if (!name.empty()) return name;
    std::string stem = text;
    std::ranges::replace_if(stem, [](char c) { return !is_word_byte(c); }, '_');
    name = stem;
    for (size_t number = 2; !is_fit_name(name) || !taken_.insert(name).second; ++number)
      name = fmt::format("{}_{}", stem, number);
    declarations_ += fmt::format("response {}\n", name);
    if (name != text) declarations_ += fmt::format("reported {}: {}\n", name, quote(text));
    return name;
  }

  std::map<std::string, std::string> names_;
  std::set<std::string> taken_;
  std::string declarations_;
};

std::string declare_stimuli(const Specification& spec) {
  std::string text;
  for (const SpecStimulus& stimulus : spec.stimuli) {
    text += fmt::format("{} {}{}{}\n", stimulus.is_abstract ? "abstract" : "stimulus", stimulus.name,
                        stimulus.text.empty() ? "" : ": ", stimulus.text);
    if (!stimulus.instances.empty())
      text += fmt::format("instance {}: {}\n", stimulus.name, fmt::join(stimulus.instances[0], "; "));
  }
  return text;
}

}  // namespace

std::string certainty_of(const Learned& learned) {
  if (!learned.depth) return "not sure to any depth, so the firmware may have more states";
  return fmt::format("sure to depth {}, so exact if the firmware has at most {}", *learned.depth,
                     count_of(learned.states.size() + *learned.depth, "state"));
}

std::string write_learned(const Learned& learned, const Specification& spec, const Firmware& firmware,
                          std::string_view image) {
  ResponseNames names;
  std::string rows;
  for (const LearnedState& state : learned.states) {
    std::vector<std::vector<std::string>> cells;
    Sequence sequence = state.sequence;
    for (sequence.push_back(0); sequence.back() < spec.stimuli.size(); ++sequence.back()) {
      const Index next = state.next[sequence.back()];
      const auto mishap = firmware.mishaps().find(sequence);
      cells.push_back(
          {spec.spell(sequence), names.cell_for(firmware.responses()[state.responses[sequence.back()]]),
           next == the_end                             ? ""
           : learned.states[next].sequence == sequence ? "new"
                                                       : spec.spell(learned.states[next].sequence),
           mishap == firmware.mishaps().end() ? "observed" : "observed  # " + mishap->second});
    }
    rows += fmt::format("\n{}\n", fmt::join(align_rows(cells), "\n"));
  }
  return fmt::format(
      "{}specification: {}\nformat: {}\n\nderived observed: The firmware was seen to do this.\n\n{}\n{}\n"
      "# sequence | response | equivalent to | traces to{}",
      indent(printable(fmt::format("Learned from {}.\nIt is {}.", image, certainty_of(learned))), "# "),
      spec.name, specification_format, declare_stimuli(spec), names.declarations(), rows);
}

}  // namespace manx::model
