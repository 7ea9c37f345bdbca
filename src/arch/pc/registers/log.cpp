// log.cpp: records the driver's accesses, and checks them.
#include "../system.hpp"
#include "registers.hpp"

using manx::features::Failure;

namespace manx::registers {
namespace {

constexpr size_t max_accesses = 1000000;
constexpr size_t max_accesses_shown = 24;

ManxAccess* accesses;
size_t access_count;  // with those that did not fit

Span span_of(const ManxAccess& access) { return {access.address, access.bytes}; }
Span span_of(const ManxExpectedAccess& access) {
  return {reinterpret_cast<uintptr_t>(access.address), access.bytes};
}

void require_whole_log(const void* site) {
  if (access_count <= max_accesses) return;
  (Failure() << "the log is over its limit of " << max_accesses
             << " accesses. Empty it with REGISTER_FORGET_LOG")
      .end_test(site);
}

// A negative number, such as ~1, stands for its low bits.
uint64_t as_written(uint64_t value, Span span) {
  const uint64_t sign_and_above = UINT64_MAX << (8 * span.bytes - 1);
  return (value & sign_and_above) == sign_and_above ? value & ~(sign_and_above << 1) : value;
}

bool is_write_of(const ManxAccess& access, Span span, uint64_t value) {
  return access.is_write && access.address == span.address && access.bytes == span.bytes &&
         access.value == as_written(value, span);
}

void show_write(Failure& failure, const ManxAccess& access, Span span) {
  failure.hex(access.value);
  if (access.address != span.address || access.bytes != span.bytes)
    ((failure << " (").count(access.bytes, "byte") << " at ").hex(access.address) << ")";
}

// The accesses to the registers that a check names.
class Selection {
 public:
  Selection(const ManxExpectedAccess* expected, size_t count) : expected_(expected), count_(count) { skip(); }

  [[nodiscard]] bool is_at_end() const { return at_ == access_count; }
  [[nodiscard]] const ManxExpectedAccess* named() const {
    for (size_t at = 0; at != count_; ++at) {
      if (span_of(expected_[at]).overlaps(span_of(accesses[at_]))) return &expected_[at];
    }
    return nullptr;
  }
  [[nodiscard]] bool is_read_of(Span span) const {
    return !is_at_end() && !accesses[at_].is_write && span.overlaps(span_of(accesses[at_]));
  }
  const ManxAccess& take() {
    const ManxAccess& access = accesses[at_++];
    skip();
    return access;
  }

 private:
  void skip() {
    while (!is_at_end() && named() == nullptr) ++at_;
  }

  const ManxExpectedAccess* expected_;
  size_t count_;
  size_t at_ = 0;
};

bool accesses_match(const ManxExpectedAccess* expected, size_t count) {
  Selection actual(expected, count);
  for (size_t at = 0; at != count;) {
    const Span span = span_of(expected[at]);
    if (expected[at].kind == MANX_ACCESS_WRITE) {
      if (actual.is_at_end() || !is_write_of(actual.take(), span, expected[at++].value)) return false;
      continue;
    }
    // Reads and polls of one register that follow each other are matched together.
    size_t least = 0;
    bool is_poll = false;
    for (; at != count && expected[at].kind != MANX_ACCESS_WRITE &&
           span_of(expected[at]).address == span.address;
         ++at) {
      ++least;
      is_poll |= expected[at].kind == MANX_ACCESS_POLL;
    }
    size_t reads = 0;
    for (; actual.is_read_of(span); actual.take()) ++reads;
    if (reads < least || (reads > least && !is_poll)) return false;
  }
  return actual.is_at_end();
}

void show_accesses(Failure& failure, Selection actual) {
  if (actual.is_at_end()) failure << "no access";
  for (size_t shown = 0; !actual.is_at_end(); ++shown) {
    if (shown == max_accesses_shown) return void(failure << ", ...");
    const ManxExpectedAccess& named = *actual.named();
    const ManxAccess& access = actual.take();
    failure << (shown != 0 ? ", " : "") << (access.is_write ? "" : "read ") << named.name;
    size_t reads = 1;
    for (; !access.is_write && actual.is_read_of(span_of(named)); actual.take()) ++reads;
    if (access.is_write) show_write(failure << " = ", access, span_of(named));
    if (reads != 1) failure << " " << reads << " times";
  }
}

}  // namespace

// The log is mapped, since a leak checker would search a large array after every test.
bool open_log() {
  if (accesses == nullptr)
    accesses = static_cast<ManxAccess*>(arch::map_memory(max_accesses * sizeof *accesses));
  return accesses != nullptr;
}

void log_access(Span span, bool is_write, uint64_t value) {
  if (access_count < max_accesses)
    accesses[access_count] = {span.address, value, static_cast<uint8_t>(span.bytes), is_write};
  ++access_count;
}

}  // namespace manx::registers

using namespace manx::registers;

MANX_NOTHROW bool manx_register_forget_log() {
  access_count = 0;
  return true;
}

MANX_NOTHROW size_t manx_register_log_size() { return access_count; }

MANX_NOTHROW const ManxAccess* manx_register_log(size_t index) {
  const void* site = __builtin_return_address(0);
  require_whole_log(site);
  if (index >= access_count)
    (Failure() << "there is no such access: the log has " << access_count).end_test(site);
  return &accesses[index];
}

MANX_NOTHROW size_t manx_register_count(const volatile void* address, size_t bytes, bool of_writes) {
  const Span span = modelled(address, bytes, __builtin_return_address(0));
  require_whole_log(__builtin_return_address(0));
  size_t count = 0;
  for (size_t at = 0; at != access_count; ++at)
    count += accesses[at].is_write == of_writes && span.overlaps(span_of(accesses[at])) ? 1U : 0U;
  return count;
}

MANX_NOTHROW bool manx_register_check_writes(const volatile void* address, size_t bytes,
                                             const ManxRegisterValue* values, size_t count) {
  const void* site = __builtin_return_address(0);
  const Span span = modelled(address, bytes, site);
  require_whole_log(site);
  const auto for_each_write = [&](auto visit) {
    size_t seen = 0;
    for (size_t at = 0; at != access_count; ++at) {
      if (accesses[at].is_write && span.overlaps(span_of(accesses[at]))) visit(accesses[at], seen++);
    }
    return seen;
  };
  bool matches = true;
  const size_t writes = for_each_write([&](const ManxAccess& access, size_t index) {
    matches = matches && index < count && is_write_of(access, span, values[index].bits);
  });
  if (matches && writes == count) return true;

  Failure failure;
  for_each_write([&](const ManxAccess& access, size_t index) {
    if (index <= count + max_accesses_shown) show_write(failure << (index != 0 ? ", " : ""), access, span);
  });
  failure << (writes == 0 ? "no write" : writes > count + max_accesses_shown + 1 ? ", ..." : "");
  failure.expected();
  for (size_t at = 0; at != count; ++at)
    (failure << (at != 0 ? ", " : "")).hex(as_written(values[at].bits, span));
  return failure.report(site);
}

MANX_NOTHROW bool manx_register_check_accesses(const ManxExpectedAccess* expected, size_t count) {
  const void* site = __builtin_return_address(0);
  for (size_t at = 0; at != count; ++at) modelled(expected[at].address, expected[at].bytes, site);
  require_whole_log(site);
  if (accesses_match(expected, count)) return true;

  Failure failure;
  show_accesses(failure, Selection(expected, count));
  failure.expected();
  for (size_t at = 0; at != count; ++at) {
    constexpr const char* verbs[] = {"read ", "poll ", ""};
    failure << (at != 0 ? ", " : "") << verbs[expected[at].kind] << expected[at].name;
    if (expected[at].kind == MANX_ACCESS_WRITE)
      (failure << " = ").hex(as_written(expected[at].value, span_of(expected[at])));
  }
  return failure.report(site);
}
