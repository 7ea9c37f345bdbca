#include "system/tcp.hpp"

#include <manx/test.h>

#include "tests/support/command.hpp"
#include "tests/support/errors.hpp"

TEST_WITH(tcp_address, has, (const char*, text), (const char*, host), (int, port)) {
  CHECK(manx::is_network_port(text));
  CHECK_EQ(manx::parse_tcp_address(text).host, host);
  CHECK_EQ(manx::parse_tcp_address(text).port, port);
}
CASE(tcp_address, has, "tcp://localhost:1", "localhost", 1);
CASE(tcp_address, has, "tcp://[::1]:65535", "::1", 65535);

TEST_WITH(tcp_address, is_refused, (const char*, text), (const char*, cause)) {
  CHECK(manx::is_network_port(text));
  CHECK(tests::has(tests::error_of([&] { manx::parse_tcp_address(text); }), cause));
}
CASE(tcp_address, is_refused, "rfc2217://localhost:1", "does not begin with tcp://");
CASE(tcp_address, is_refused, "tcp:localhost:1", "does not begin with tcp://");
CASE(tcp_address, is_refused, "tcp://", "does not end in a number");
CASE(tcp_address, is_refused, "tcp://localhost", "does not end in a number");
CASE(tcp_address, is_refused, "tcp://localhost:0", "does not end in a number");
CASE(tcp_address, is_refused, "tcp://localhost:65537", "does not end in a number");
CASE(tcp_address, is_refused, "tcp://localhost:1/", "does not end in a number");
CASE(tcp_address, is_refused, "tcp://:1", "names no host");
CASE(tcp_address, is_refused, "tcp://::1:1", "names no host");
