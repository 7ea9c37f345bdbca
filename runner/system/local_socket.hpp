// local_socket.hpp: messages and descriptors between processes of one user.
//
// The names are Linux's abstract ones, so a killed process leaves no file. They have no permissions either,
// so each end checks who is at the other. Each function gives an empty descriptor on failure.
#pragma once
#include <array>
#include <string_view>
#include <vector>

#include "system/descriptor.hpp"

namespace manx {

std::array<Descriptor, 2> local_socket_pair();
Descriptor listen_locally(std::string_view name);
Descriptor accept_own_user(const Descriptor& listener);
// It does not wait for the other end to accept.
Descriptor connect_to_own_user(std::string_view name);

bool send_descriptors(const Descriptor& socket, const std::vector<int>& numbers);
// Empty if none has come.
std::vector<Descriptor> receive_descriptors(const Descriptor& socket);

}  // namespace manx
