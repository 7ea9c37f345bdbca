// health.hpp: what is remembered of a board between runs: a fault that was found, and a person's word that it
// is offline. Each is a small file that goes by the board's name, as its lease does.
#pragma once
#include <optional>

#include "tools/farm/farm_file.hpp"

namespace manx::farm {

struct Fault {
  std::string since;
  std::string cause;
  bool needs_tests = false;  // its power and port work, so only tests can show that it is well again

  [[nodiscard]] std::string text() const;  // "faulty since 2027-01-31T09:30:00Z: there is no port ..."
};

std::optional<Fault> fault_of(const Farm& farm, size_t board);
// "offline since 2027-01-31T09:30:00Z, by alice: on loan"
std::optional<std::string> offline_note(const Farm& farm, size_t board);

// These throw InputError. A board that is faulty already keeps its date.
Fault record_fault(const Farm& farm, size_t board, std::string_view cause, bool needs_tests);
void clear_fault(const Farm& farm, size_t board);
void set_offline(const Farm& farm, size_t board, std::string_view reason);
void set_online(const Farm& farm, size_t board);

}  // namespace manx::farm
