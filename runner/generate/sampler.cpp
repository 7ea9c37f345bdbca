#include "generate/sampler.hpp"

#include <algorithm>
#include <cmath>

namespace manx {
namespace {

// The ends of every class come before the values next to them.
std::vector<Datum> boundaries_of(const Domain& domain) {
  std::vector<Datum> data;
  const auto add = [&](Unsigned128 rank, char filling = 'a') {
    Datum datum{rank, domain.has_length() ? std::string(static_cast<size_t>(rank), filling) : ""};
    if (std::ranges::count(data, datum) == 0) data.push_back(std::move(datum));
  };
  const auto add_if_held = [&](Unsigned128 rank, char filling) {
    if (domain.class_of(rank) != nullptr) add(rank, filling);
  };
  const char plain = domain.sort() == Domain::Sort::bytes ? '\0' : 'a';
  add_if_held(domain.rank_of(0), plain);
  for (const ValueClass& one : domain.classes()) {
    add(one.low, plain);
    add(one.high, plain);
  }
  for (const double number : {1, -1}) add_if_held(domain.rank_of(number), plain);
  for (const ValueClass& one : domain.classes()) {
    if (one.low == one.high) continue;
    add(one.low + 1, plain);
    add(one.high - 1, plain);
    if (domain.has_length()) add(one.high, '\xff');
  }
  if (domain.sort() == Domain::Sort::real && !domain.is_declared()) {
    for (const Unsigned128 rank : {domain.rank_of(NAN), domain.rank_of(0) - 1, domain.rank_of(0) + 1})
      add(rank);
  }
  return data;
}

}  // namespace

Sampler::Sampler(std::span<const Domain> domains, uint64_t seed, size_t max_combinations)
    : domains_(domains), random_(seed) {
  for (const Domain& domain : domains) {
    const size_t count = boundaries_.emplace_back(boundaries_of(domain)).size();
    longest_row_ = std::max(longest_row_, count);
    has_all_combinations_ &= combinations_ * count <= max_combinations;
    combinations_ = std::min(combinations_ * count, max_combinations);
  }
}

Unsigned128 Sampler::up_to(Unsigned128 most) {
  Unsigned128 bits = random_();
  bits = bits << 64 | random_();
  return most == ~Unsigned128{0} ? bits : bits % (most + 1);
}

// Faults gather at small values and at powers of two, which an even draw from 32 bits never meets.
Unsigned128 Sampler::draw_rank(size_t parameter) {
  const Domain& domain = domains_[parameter];
  const ValueClass& within = domain.classes()[below(domain.classes().size())];
  const Unsigned128 even = within.low + up_to(within.high - within.low);
  const size_t way = below(10);
  if (way < 4) return even;

  Unsigned128 rank = 0;
  if (domain.sort() == Domain::Sort::real) {
    const double reach = std::ldexp(1, static_cast<int>(below(24)));
    const double low = std::isinf(domain.real_at(within.low)) ? -reach : domain.real_at(within.low);
    const double high = std::isinf(domain.real_at(within.high)) ? reach : domain.real_at(within.high);
    const double number = std::lerp(low, high, std::ldexp(static_cast<double>(random_() >> 11), -53));
    rank = domain.rank_of(way == 4 ? std::round(number) : number);
  } else {
    size_t width = 1;
    while (width < 128 && (within.high - within.low) >> width != 0) ++width;
    const Unsigned128 power = Unsigned128{1} << below(width);
    const Unsigned128 distance = way < 6 ? power - 1 + up_to(2) : up_to(power * 2 - 1);
    const Unsigned128 origin = domain.simplest(within);
    rank = origin == within.high || (origin != within.low && below(2) == 0) ? origin - distance
                                                                            : origin + distance;
  }
  return within.holds(rank) ? rank : even;
}

Datum Sampler::draw(size_t parameter) {
  if (below(16) == 0) return boundaries_[parameter][below(boundaries_[parameter].size())];
  const Domain& domain = domains_[parameter];
  Datum datum{draw_rank(parameter), ""};
  if (!domain.has_length()) return datum;
  // Most strings are of what a person can type. Some repeat a few bytes, as runs and pairs need.
  const bool is_text = domain.sort() == Domain::Sort::text;
  const bool is_typed = is_text && below(4) != 0;
  const size_t variety = below(4) == 0 ? 1 + below(4) : SIZE_MAX;
  while (datum.bytes.size() < datum.rank) {
    const size_t byte = is_typed ? ' ' + below(95) : is_text ? 1 + below(255) : below(256);
    datum.bytes += datum.bytes.size() < variety ? static_cast<char>(byte) : datum.bytes[below(variety)];
  }
  return datum;
}

Case Sampler::next() {
  const size_t number = made_++;
  size_t digits = number - longest_row_;
  Case values;
  for (size_t index = 0; index < domains_.size(); ++index) {
    const std::vector<Datum>& row = boundaries_[index];
    if (number < longest_row_) {
      values.push_back(row[number % row.size()]);
    } else if (number - longest_row_ < combinations_) {
      values.push_back(row[has_all_combinations_ ? digits % row.size() : below(row.size())]);
      digits /= row.size();
    } else if (index != 0 && below(16) == 0 && domains_[index].sort() == domains_[index - 1].sort() &&
               domains_[index].class_of(values.back().rank) != nullptr) {
      // Two equal arguments are a boundary too.
      values.push_back(values.back());
    } else {
      values.push_back(draw(index));
    }
  }
  return values;
}

}  // namespace manx
