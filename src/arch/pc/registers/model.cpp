// model.cpp: what a read or a write does to a faked register.
#include <manx/arch.h>
#include <manx/cmsis.h>

#include "registers.hpp"

using manx::features::Failure;
using manx::features::Lock;

namespace manx::registers {
namespace {

constexpr size_t max_behaviours = 256;
constexpr size_t max_sequence_values = 8192;
constexpr int max_nested_callbacks = 8;

enum class Kind : uint8_t { edge, sequence, on_read, on_write };

struct Behaviour {
  Span span;
  Kind kind;
  uint64_t mask;  // an edge changes these bits, and then none
  const void* site;
  bool rises;
  size_t polls_left;
  const uint64_t* values;
  size_t value_count;
  size_t values_used;
  const char* name;
  uint32_t (*on_read)();
  void (*on_write)(uint32_t);
};

Behaviour behaviours[max_behaviours];
size_t behaviour_count;
uint64_t sequence_values[max_sequence_values];
size_t sequence_value_count;
thread_local int callback_depth;

uint64_t value_of(Span span) { return bits_of(span, MANX_RULE_VALUE); }
void set_value(Span span, uint64_t value) { set_bits(span, MANX_RULE_VALUE, value); }

// It replaces an earlier one of its kind, so a callback may set it again and again.
Behaviour& add_behaviour(Span span, Kind kind, uint64_t mask, const void* site) {
  Behaviour* place = nullptr;
  for (Behaviour* other = behaviours; other != behaviours + behaviour_count; ++other) {
    if (other->kind != kind || other->span.address != span.address) continue;
    other->mask &= ~mask;
    if (other->mask == 0) place = other;
  }
  if (place == nullptr && behaviour_count == max_behaviours)
    (Failure() << "a test has a limit of " << max_behaviours << " flags, sequences and callbacks")
        .end_test(site);
  if (place == nullptr) place = &behaviours[behaviour_count++];
  *place = {};
  place->span = span;
  place->kind = kind;
  place->mask = mask;
  place->site = site;
  return *place;
}

template <class Call>
void call_back(const Behaviour& behaviour, Call call) {
  if (++callback_depth > max_nested_callbacks) {
    callback_depth = 0;
    (Failure() << "this callback accesses its own register. Use REGISTER_SET and REGISTER_VALUE there")
        .end_test(behaviour.site);
  }
  call();
  --callback_depth;
}

void before_read(Behaviour& behaviour) {
  const Span span = behaviour.span;
  if (behaviour.kind == Kind::on_read && behaviour.on_read != nullptr) {
    call_back(behaviour, [&] { set_value(span, behaviour.on_read()); });
  } else if (behaviour.kind == Kind::sequence) {
    if (behaviour.values_used == behaviour.value_count) {
      (Failure() << behaviour.name << " was read again after its ")
          .count(behaviour.value_count, "value")
          .end_test(behaviour.site);
    }
    set_value(span, behaviour.values[behaviour.values_used++]);
  }
}

void count_poll(Behaviour& edge) {
  if (edge.polls_left != 0) {
    --edge.polls_left;
    return;
  }
  set_value(edge.span, edge.rises ? value_of(edge.span) | edge.mask : value_of(edge.span) & ~edge.mask);
  edge.mask = 0;
}

}  // namespace

uint64_t read(Span span) {
  for (size_t at = 0; at != behaviour_count; ++at) {
    if (behaviours[at].span.overlaps(span)) before_read(behaviours[at]);
  }
  const Lock lock;
  for (size_t at = 0; at != behaviour_count; ++at) {
    if (behaviours[at].kind == Kind::edge && behaviours[at].span.overlaps(span)) count_poll(behaviours[at]);
  }
  const uint64_t value = value_of(span);
  set_value(span, value & ~bits_of(span, MANX_RULE_READ_CLEARS));
  log_access(span, false, value);
  return value;
}

void write(Span span, uint64_t value) {
  {
    const Lock lock;
    const uint64_t flags = bits_of(span, MANX_RULE_WRITE_1_CLEARS);
    const uint64_t kept = flags | bits_of(span, MANX_RULE_READ_ONLY);
    set_value(span, (value_of(span) & kept & ~(value & flags)) | (value & ~kept));
    log_access(span, true, value);
  }
  for (size_t at = 0; at != behaviour_count; ++at) {
    const Behaviour& behaviour = behaviours[at];
    if (behaviour.on_write == nullptr || !behaviour.span.overlaps(span)) continue;
    const uintptr_t own = behaviour.span.address;
    const uint64_t in_place =
        span.address < own ? value >> 8 * (own - span.address) : value << 8 * (span.address - own);
    const uint64_t width = (uint64_t{1} << 8 * behaviour.span.bytes) - 1;
    call_back(behaviour, [&] { behaviour.on_write(static_cast<uint32_t>(in_place & width)); });
  }
}

}  // namespace manx::registers

using namespace manx::registers;

MANX_NOTHROW bool manx_register_rule(const volatile void* address, size_t bytes, ManxRegisterRule rule,
                                     uint64_t mask, size_t polls) {
  const void* site = __builtin_return_address(0);
  const Span span = modelled(address, bytes, site);
  if (rule <= MANX_RULE_READ_CLEARS) {
    set_bits(span, rule, rule == MANX_RULE_VALUE ? mask : mask | bits_of(span, rule));
    return true;
  }
  Behaviour& edge = add_behaviour(span, Kind::edge, mask, site);
  edge.rises = rule == MANX_RULE_RISES;
  edge.polls_left = polls;
  set_value(span, edge.rises ? value_of(span) & ~mask : value_of(span) | mask);
  return true;
}

MANX_NOTHROW bool manx_register_reads(const volatile void* address, size_t bytes,
                                      const ManxRegisterValue* values, size_t count, const char* name) {
  const void* site = __builtin_return_address(0);
  if (count > max_sequence_values - sequence_value_count)
    (Failure() << "a test has a limit of " << max_sequence_values << " values for reads").end_test(site);
  Behaviour& sequence = add_behaviour(modelled(address, bytes, site), Kind::sequence, UINT64_MAX, site);
  sequence.values = sequence_values + sequence_value_count;
  sequence.value_count = count;
  sequence.name = name;
  for (size_t at = 0; at != count; ++at) sequence_values[sequence_value_count++] = values[at].bits;
  return true;
}

MANX_NOTHROW bool manx_register_on_read(const volatile void* address, size_t bytes, uint32_t (*function)()) {
  const void* site = __builtin_return_address(0);
  add_behaviour(modelled(address, bytes, site), Kind::on_read, UINT64_MAX, site).on_read = function;
  return true;
}

MANX_NOTHROW bool manx_register_on_write(const volatile void* address, size_t bytes,
                                         void (*function)(uint32_t)) {
  const void* site = __builtin_return_address(0);
  add_behaviour(modelled(address, bytes, site), Kind::on_write, UINT64_MAX, site).on_write = function;
  return true;
}

MANX_NOTHROW uint64_t manx_register_value(const volatile void* address, size_t bytes) {
  return value_of(modelled(address, bytes, __builtin_return_address(0)));
}

ManxCore manx_cmsis_core;

extern "C" MANX_KEEP void manx_registers_hook(bool /*is_before*/) {
  manx_cmsis_core = {};
  release_accesses();
  drop_blocks();
  manx_register_forget_log();
  behaviour_count = sequence_value_count = 0;
  callback_depth = 0;
}
