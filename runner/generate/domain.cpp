#include "generate/domain.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include <bit>
#include "plan/literals.hpp"
#include "support/text.hpp"
#include "wire/messages.hpp"

namespace manx {
namespace {

constexpr size_t usual_longest = 64;

}  // namespace

bool can_generate(const Parameter& parameter) {
  const bool is_sent = parameter.kind < MANX_KIND_NULL && parameter.kind != MANX_KIND_POINTER &&
                       parameter.kind != MANX_KIND_LONG_DOUBLE;
  return is_sent && parameter.size != 0 && parameter.size <= sizeof(Unsigned128);
}

Domain::Domain(const Test& test, const Parameter& parameter) : parameter_(parameter) {
  const ManxKind kind = parameter.kind;
  if (kind == MANX_KIND_STRING || kind == MANX_KIND_BYTES) {
    sort_ = kind == MANX_KIND_STRING ? Sort::text : Sort::bytes;
    classes_ = {{0, usual_longest}};
  } else {
    const Unsigned128 highest = kind == MANX_KIND_BOOL ? 1 : ~Unsigned128{0} >> (128 - 8 * parameter.size);
    if (kind == MANX_KIND_FLOAT || kind == MANX_KIND_DOUBLE) sort_ = Sort::real;
    if (is_signed(kind) || sort_ == Sort::real) zero_ = highest / 2 + 1;
    classes_ = {sort_ == Sort::real ? ValueClass{rank_of(-HUGE_VAL), rank_of(HUGE_VAL)}
                                    : ValueClass{0, highest}};
  }
  for (const auto& [name, text] : test.options->classes) {
    if (name != parameter.name) continue;
    if (!std::exchange(is_declared_, true)) classes_.clear();
    read_classes(text, test);
  }
}

void Domain::read_classes(std::string_view text, const Test& test) {
  const auto refuse = [&](std::string_view part, std::string_view cause, std::string_view next) {
    throw InputError(test.place(),
                     fmt::format("in {}={} of {}, '{}' {}", parameter_.name, abridge(text), test.name,
                                 abridge(part), cause),
                     next);
  };
  if (sort_ == Sort::text && text.find_first_not_of("0123456789.,") != npos) sort_ = Sort::word;
  for (const std::string_view part : split(text, ",")) {
    if (sort_ == Sort::word) {
      classes_.push_back({words_.size(), words_.size()});
      words_.push_back(part);
      continue;
    }
    const size_t dots = part.find("..");
    try {
      const Unsigned128 low = read_rank(part.substr(0, dots));
      classes_.push_back({low, dots == npos ? low : read_rank(part.substr(dots + 2))});
    } catch (const BadLiteral& bad) {
      refuse(part, bad.cause, bad.next);
    }
    if (classes_.back().low > classes_.back().high) refuse(part, "runs downwards", "put the lower end first");
    if (has_length() && classes_.back().high > MANX_WIRE_ARGUMENT_BYTES)
      refuse(part, "is too long",
             fmt::format("keep a call's arguments under {} bytes", int{MANX_WIRE_ARGUMENT_BYTES}));
  }
}

// A real number is a sign and a size, and an integer is in two's complement.
Unsigned128 Domain::read_rank(std::string_view text) const {
  if (has_length()) return load<uint32_t>(read_literal(text, {"", "a length", MANX_KIND_UNSIGNED, 4}));
  const auto bits = load<Unsigned128>(read_literal(text, parameter_));
  return sort_ == Sort::real && bits >= zero_ ? zero_ - 1 - (bits - zero_) : bits ^ zero_;
}

const ValueClass* Domain::class_of(Unsigned128 rank) const {
  const auto found = std::ranges::find_if(classes_, [&](const ValueClass& one) { return one.holds(rank); });
  return found != classes_.end() ? &*found : nullptr;
}

Unsigned128 Domain::rank_of(double number) const {
  if (sort_ != Sort::real) return zero_ + static_cast<Unsigned128>(static_cast<int64_t>(number));
  const Unsigned128 size = parameter_.kind == MANX_KIND_FLOAT
                               ? std::bit_cast<uint32_t>(static_cast<float>(std::abs(number)))
                               : std::bit_cast<uint64_t>(std::abs(number));
  return std::signbit(number) ? zero_ - 1 - size : zero_ + size;
}

double Domain::real_at(Unsigned128 rank) const {
  const auto size = static_cast<uint64_t>(rank >= zero_ ? rank - zero_ : zero_ - 1 - rank);
  const double number = parameter_.kind == MANX_KIND_FLOAT ? std::bit_cast<float>(static_cast<uint32_t>(size))
                                                           : std::bit_cast<double>(size);
  return rank >= zero_ ? number : -number;
}

Unsigned128 Domain::simplest(const ValueClass& within) const {
  return std::clamp(zero_, within.low, within.high);
}

std::string Domain::text_of(const Datum& datum) const {
  const Unsigned128 rank = datum.rank;
  switch (sort_) {
    case Sort::integer:
      if (parameter_.kind == MANX_KIND_BOOL) return rank != 0 ? "true" : "false";
      return rank >= zero_ ? fmt::format("{}", rank - zero_) : fmt::format("-{}", zero_ - rank);
    case Sort::real:
      return parameter_.kind == MANX_KIND_FLOAT ? fmt::format("{}", static_cast<float>(real_at(rank)))
                                                : fmt::format("{}", real_at(rank));
    case Sort::word:
      return quote(words_[static_cast<size_t>(rank)]);
    case Sort::text:
      return quote(datum.bytes);
    case Sort::bytes:
      break;
  }
  std::string text = "hex:";
  for (const char byte : datum.bytes) text += fmt::format("{:02x}", static_cast<uint8_t>(byte));
  return text;
}

}  // namespace manx
