// states.hpp: the states of builds and boards, as the history spells them.
#pragma once
#include <array>
#include <cstdint>
#include <string_view>

namespace manx::farm {

// `unbuilt` is for one that the rig, an interruption or a build that it needs kept from ending. `refused` is
// for one that ended well, but whose images do not fit what the farm file says of them.
enum class BuildState : uint8_t { waiting, building, testing, tested, built, broken, unbuilt, refused };

constexpr std::string_view state_name(BuildState state) {
  constexpr std::array names{"waiting", "building", "testing", "tested",
                             "built",   "broken",   "unbuilt", "refused"};
  return names[static_cast<size_t>(state)];
}

namespace board_state {
constexpr std::string_view unused = "not used";
constexpr std::string_view ready = "ready";
constexpr std::string_view in_use = "in use";
constexpr std::string_view unavailable = "unavailable";
constexpr std::string_view offline = "offline";
constexpr std::string_view silent = "no answer";
constexpr std::string_view set_aside = "set aside";
}  // namespace board_state

}  // namespace manx::farm
