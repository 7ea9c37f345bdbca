#include "plan/literals.hpp"

#include "format/values.hpp"
#include "tests/support/command.hpp"

using namespace manx;

// `expected` is the bytes in hex, or part of the reason for refusing.
TEST_WITH(literals, read, (const char*, text), (int, kind), (size_t, size), (const char*, expected)) {
  try {
    CHECK_EQ(show_hex(read_literal(text, {"x", "T", static_cast<ManxKind>(kind), size})), expected);
  } catch (const BadLiteral& bad) {
    CHECK(tests::has(bad.cause, expected));
  }
}
CASE(literals, read, "-128", MANX_KIND_SIGNED, 1, "80");
CASE(literals, read, "128", MANX_KIND_SIGNED, 1, "out of range");
CASE(literals, read, "-129", MANX_KIND_SIGNED, 1, "out of range");
CASE(literals, read, "-1", MANX_KIND_UNSIGNED, 4, "out of range");
CASE(literals, read, "0XFFffu", MANX_KIND_UNSIGNED, 2, "ff ff");
CASE(literals, read, "0b101", MANX_KIND_UNSIGNED, 1, "05");
CASE(literals, read, "010", MANX_KIND_UNSIGNED, 1, "0a");
CASE(literals, read, "3.0", MANX_KIND_SIGNED, 1, "03");
CASE(literals, read, "1.000", MANX_KIND_SIGNED, 2, "not a whole number");
CASE(literals, read, "1.5", MANX_KIND_SIGNED, 2, "not a whole number");
CASE(literals, read, "", MANX_KIND_SIGNED, 2, "not a whole number");
CASE(literals, read, "'A'", MANX_KIND_SIGNED, 2, "41 00");
CASE(literals, read, "18446744073709551615", MANX_KIND_UNSIGNED, 8, "ff ff ff ff ff ff ff ff");
CASE(literals, read, "18446744073709551616", MANX_KIND_UNSIGNED, 8, "out of range");
CASE(literals, read, "TRUE", MANX_KIND_BOOL, 1, "01");
CASE(literals, read, "2", MANX_KIND_BOOL, 1, "not a truth value");
CASE(literals, read, "-1.5", MANX_KIND_FLOAT, 4, "00 00 c0 bf");
CASE(literals, read, "-inf", MANX_KIND_FLOAT, 4, "00 00 80 ff");
CASE(literals, read, "1e39", MANX_KIND_FLOAT, 4, "out of range");
CASE(literals, read, "1,5", MANX_KIND_DOUBLE, 8, "not a number");
CASE(literals, read, "hex:00Ff", MANX_KIND_BYTES, 8, "00 ff");
CASE(literals, read, "hex:0", MANX_KIND_BYTES, 8, "not a byte string");
CASE(literals, read, "1", MANX_KIND_OTHER, 8, "cannot be sent");
