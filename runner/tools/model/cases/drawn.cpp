#include "tools/model/cases/drawn.hpp"

#include <fmt/format.h>

#include <charconv>
#include <cmath>

#include "support/text.hpp"

namespace manx::model {
namespace {

uint64_t stir_text(uint64_t hash, std::string_view text) {
  for (const char c : text) hash = stir(hash, static_cast<uint8_t>(c));
  return stir(hash, text.size());
}

}  // namespace

std::string DrawnName::text() const {
  return fmt::format("random {} of {}, seed {}, model {:08x}{}", number, count, seed, fingerprint,
                     with_states ? ", with states" : "");
}

std::optional<DrawnName> DrawnName::read(std::string_view text) {
  const std::vector<std::string_view> words = split(text, " ,");
  if (words.size() < 8) return std::nullopt;
  DrawnName name{.with_states = words.size() > 8};
  std::from_chars(words[1].begin(), words[1].end(), name.number);
  std::from_chars(words[3].begin(), words[3].end(), name.count);
  std::from_chars(words[5].begin(), words[5].end(), name.seed);
  std::from_chars(words[7].begin(), words[7].end(), name.fingerprint, 16);
  if (name.text() != text || name.number == 0 || name.number > name.count || name.count > max_cases)
    return std::nullopt;
  return name;
}

uint32_t fingerprint_of(const Model& model) {
  uint64_t hash = 0;
  for (const Stimulus& stimulus : model.stimuli) {
    for (const Instance& instance : stimulus.instances) {
      for (const std::string& step : instance) hash = stir_text(hash, step);
      hash = stir(hash, instance.size());
    }
    hash = stir(hash, stimulus.instances.size());
    for (const std::string& response : stimulus.early_responses) hash = stir_text(hash, response);
  }
  for (const Move& move : model.chain.moves()) {
    const Arc& arc = model.arcs[move.arc];
    // Rounding hides the last bits, in which two machines may differ.
    for (const uint64_t value :
         {move.from, move.to, arc.stimulus, static_cast<Index>(std::lround(move.probability * 0x1p31))})
      hash = stir(hash, value);
    if (arc.response) hash = stir_text(hash, *arc.response);
  }
  return static_cast<uint32_t>(hash);
}

Case draw_case(Walker& walker, uint64_t seed, uint64_t number) {
  walker.restart(seed, number);
  Case arcs;
  for (Index node = 0; node != the_end;) {
    const Move& move = walker.move_from(node);
    arcs.push_back(move.arc);
    check_step_count(arcs.size(), "raise the probabilities of the arcs that lead to the end");
    node = move.to;
  }
  return arcs;
}

}  // namespace manx::model
