#include "tools/model/tml/flatten.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <functional>
#include <map>

#include "support/nearest.hpp"
#include "support/text.hpp"
#include "support/typed_text.hpp"
#include "system/text_file.hpp"
#include "tools/model/tml/parser.hpp"

namespace manx::model {
namespace {

constexpr size_t max_submodel_levels = 32;

// Which state an arc into a file's sink leads to.
using WayOut = std::function<Index(const TmlArc&)>;

struct CheckedFile {
  TmlFile tml;
  std::unordered_map<std::string_view, Index> numbers;  // of its states but the sink, with the source first
  size_t arc_count = 0;                                 // with those of its submodels
  bool is_open = true;
};

class Flattener {
 public:
  Flattener(const std::string& path, const ModelOptions& options) : path_(path), options_(options) {}

  Model flatten(std::string_view text) {
    const CheckedFile& top = read(path_, text, 0);
    if (!options_.key.empty() && !keys_.contains(options_.key)) {
      Nearest nearest(options_.key);
      for (const std::string& key : keys_) nearest.consider(key);
      throw InputError({path_}, fmt::format("no constraint has the key '{}'", abridge(options_.key)),
                       nearest.advice("leave --key out"));
    }
    model_.name = top.tml.name;
    model_.arcs.reserve(top.arc_count);
    add_states(top, "");
    const auto sink = static_cast<Index>(model_.states.size());
    model_.states.push_back({top.tml.sink, top.tml.place, true});
    add_arcs(top, 0, "", [&](const TmlArc& /*last*/) { return sink; });
    model_.make_chain(probabilities_, options_.length);
    return std::move(model_);
  }

 private:
  CheckedFile& read(const std::string& path, std::string_view text, size_t level) {
    CheckedFile& file = files_[path];
    file.tml = parse_tml(with_plain_spaces(text), model_.keep(path), options_.key);
    keys_.merge(file.tml.keys);
    number_states(file);
    for (const TmlState& state : file.tml.states) {
      for (const TmlArc& arc : state.arcs) {
        if (arc.target) check_target(file, *arc.target, arc.place);
        for (const auto& choice : arc.choices) check_target(file, choice.second, arc.place);
        file.arc_count += 1 + (arc.submodel.empty() ? 0 : submodel(arc, level + 1).arc_count);
        check_arc_count(file.arc_count, arc.place);
      }
    }
    file.is_open = false;
    return file;
  }

  const CheckedFile& submodel(const TmlArc& arc, size_t level) {
    const std::string path = std::filesystem::path(path_).replace_filename(arc.submodel + ".tml");
    const auto known = files_.find(path);
    if (known != files_.end() && !known->second.is_open) return known->second;
    if (known != files_.end())
      throw InputError(arc.place, fmt::format("the model {} includes itself", arc.submodel),
                       "use a loop instead");
    if (level > max_submodel_levels) {
      throw InputError(arc.place,
                       fmt::format("submodels nest over the limit of {} levels", max_submodel_levels),
                       "join some of them");
    }
    if (std::error_code missing; !std::filesystem::exists(path, missing)) {
      throw InputError(arc.place, fmt::format("there is no file {} for the submodel", abridge(path)),
                       "put it beside this file; if a state was meant, write its name in [brackets]");
    }
    return read(path, read_text_file(path), level);
  }

  static void number_states(CheckedFile& file) {
    TmlFile& tml = file.tml;
    if (tml.sink.empty()) tml.sink = "Exit";
    std::erase_if(tml.states,
                  [&](const TmlState& state) { return state.name == tml.sink && state.arcs.empty(); });
    if (tml.states.empty())
      throw InputError(tml.place, "the model has no arcs", "start it with the state [Enter]");
    const auto source =
        std::ranges::find(tml.states, tml.source.empty() ? "Enter" : tml.source, &TmlState::name);
    if (source != tml.states.end()) std::rotate(tml.states.begin(), source, source + 1);
    for (const TmlState& state : tml.states) {
      if (state.name == tml.sink) {
        throw InputError(state.place, fmt::format("the sink [{}] has arcs", abridge(state.name)),
                         "a case ends there: remove them, or rename the state");
      }
      if (state.arcs.empty()) throw trap_error({state.name, state.place});
      const auto [entry, is_new] = file.numbers.emplace(state.name, file.numbers.size());
      if (is_new) continue;
      throw InputError(state.place,
                       fmt::format("the state [{}] is already on line {}", abridge(state.name),
                                   tml.states[entry->second].place.line),
                       "put all its arcs in one place");
    }
  }

  static void check_target(const CheckedFile& file, const std::string& name, Place place) {
    if (name == file.tml.sink || file.numbers.contains(name)) return;
    Nearest nearest(name);
    nearest.consider(file.tml.sink);
    for (const TmlState& state : file.tml.states) nearest.consider(state.name);
    throw InputError(place,
                     fmt::format("the state [{}] has no arcs, so it has no way to the end", abridge(name)),
                     "declare it with its arcs; or " + nearest.advice(""));
  }

  Index add_states(const CheckedFile& file, const std::string& prefix) {
    const auto first = static_cast<Index>(model_.states.size());
    for (const TmlState& state : file.tml.states) model_.states.push_back({prefix + state.name, state.place});
    return first;
  }

  void add_arcs(const CheckedFile& file, Index first, const std::string& prefix, const WayOut& way_out) {
    const auto state_named = [&](const std::string& name, const TmlArc& arc) {
      return name == file.tml.sink ? way_out(arc) : first + file.numbers.at(name);
    };
    Index from = first;
    for (const TmlState& state : file.tml.states) {
      for (const TmlArc& arc : state.arcs) {
        const auto to =
            arc.submodel.empty() ? state_named(*arc.target, arc) : static_cast<Index>(model_.states.size());
        model_.arcs.push_back({from, to, model_.stimulus_named(arc.stimulus), arc.place});
        probabilities_.push_back(*arc.probability);
        if (arc.submodel.empty()) continue;
        const CheckedFile& inner = submodel(arc, 0);
        const size_t use = ++uses_[prefix + arc.submodel];
        const std::string inner_prefix = prefix + arc.submodel + (use > 1 ? fmt::format("#{}.", use) : ".");
        std::set<std::string_view> endings;
        add_arcs(inner, add_states(inner, inner_prefix), inner_prefix, [&](const TmlArc& last) {
          endings.insert(last.stimulus);
          return state_named(selected_by(arc, last), last);
        });
        refuse_idle_choices(arc, endings);
      }
      ++from;
    }
  }

  // Otherwise a misspelt stimulus would quietly go to the default.
  static void refuse_idle_choices(const TmlArc& arc, const std::set<std::string_view>& endings) {
    for (const auto& choice : arc.choices) {
      if (endings.contains(choice.first)) continue;
      Nearest nearest(choice.first);
      for (const std::string_view ending : endings) nearest.consider(ending);
      throw InputError(arc.place,
                       fmt::format("the select names {}, with which {} never ends",
                                   quote(abridge(choice.first)), arc.submodel),
                       nearest.advice("give the stimulus of an arc to its sink"));
    }
  }

  static const std::string& selected_by(const TmlArc& arc, const TmlArc& last) {
    for (const auto& choice : arc.choices) {
      if (choice.first == last.stimulus) return choice.second;
    }
    if (arc.target) return *arc.target;
    throw InputError(arc.place,
                     fmt::format("the select has no state for {}, with which {} can end",
                                 quote(abridge(last.stimulus)), arc.submodel),
                     "add it, or 'default [State]'");
  }

  const std::string& path_;
  const ModelOptions& options_;
  Model model_;
  std::vector<double> probabilities_;
  std::map<std::string, CheckedFile> files_;
  std::set<std::string> keys_;
  std::unordered_map<std::string, size_t> uses_;
};

}  // namespace

Model read_tml(std::string_view text, const std::string& path, const ModelOptions& options) {
  return Flattener(path, options).flatten(text);
}

}  // namespace manx::model
