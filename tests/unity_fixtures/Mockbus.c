#include "Mockbus.h"

static UNITY_LINE_TYPE expected_at;
static int expected_byte;

void Mockbus_Init(void) { Mockbus_Destroy(); }
void Mockbus_Destroy(void) { expected_at = 0; }

void Mockbus_Verify(void) {
  if (expected_at != 0) UNITY_TEST_FAIL(expected_at, "a call is missing");
}

void bus_write_at_line(UNITY_LINE_TYPE line, int byte) {
  expected_at = line;
  expected_byte = byte;
}

void bus_write(int byte) {
  UNITY_SET_DETAILS("bus_write", "byte");
  UNITY_TEST_ASSERT_EQUAL_INT(expected_byte, byte, expected_at, "wrong argument");
  UNITY_CLR_DETAILS();
  expected_at = 0;
}
