#include "mock_bus.h"
#include "unity.h"

static int add_count(int address, int count) { return address + count; }

void test_pass_in_order(void) {
  bus_open_Expect();
  bus_get_ExpectAndReturn(1, 2);
  bus_close_Expect();
  bus_open();
  TEST_ASSERT_EQUAL(2, bus_get(1));
  bus_close();
}

void test_fail_out_of_order(void) {
  bus_open_Expect();
  bus_close_Expect();
  bus_close();
  bus_open();
}

void test_fail_unexpected(void) { bus_open(); }

void test_fail_too_often(void) {
  bus_open_Expect();
  bus_open();
  bus_open();
}

void test_fail_missing(void) { bus_open_Expect(); }

void test_fail_value(void) {
  bus_get_ExpectAndReturn(1, 2);
  bus_get(3);
}

void test_fail_wrong_form(void) { bus_get_Expect(1); }

void test_skip_with_a_call_missing(void) {
  bus_open_Expect();
  TEST_IGNORE();
}

void test_pass_each_kind_of_argument(void) {
  const uint16_t sent[] = {1, 2}, wanted[] = {1, 2};
  char name[] = "on";
  int one = 1, same = 1;
  const Range range = {1, 2};
  const Point point = {1, 2}, relabelled = {1, 3};
  bus_send_Expect(wanted, 2);
  bus_name_Expect("on");
  bus_scale_Expect(1.0f);
  bus_select_Expect(0x101);
  bus_use_Expect(&one);
  bus_limit_Expect(range);
  bus_move_Expect(point);
  bus_on_error_Expect(NULL);
  bus_send(sent, 2);
  bus_name(name);
  bus_scale(1.000001f);
  bus_select(0x201);
  bus_use(&same);
  bus_limit(range);
  bus_move(relabelled);
  bus_on_error(NULL, 4);
}

void test_fail_last_element(void) {
  const uint16_t sent[] = {1, 2}, wanted[] = {1, 3};
  bus_send_Expect(wanted, 2);
  bus_send(sent, 2);
}

void test_pass_past_the_depth(void) {
  const uint16_t sent[] = {1, 2}, wanted[] = {1, 3};
  bus_send_ExpectWithArrayExtended(wanted, 1, 2);
  bus_send(sent, 2);
}

void test_fail_address_at_depth_0(void) {
  int one = 1, same = 1;
  bus_fetch_ExpectWithArray(&one, 0);
  bus_fetch(&same);
}

void test_fail_null(void) {
  int one = 1;
  bus_fetch_Expect(&one);
  bus_fetch(NULL);
}

void test_fail_string(void) {
  bus_name_Expect("on");
  bus_name("once");
}

void test_fail_real(void) {
  bus_scale_Expect(1.0f);
  bus_scale(1.01f);
}

void test_fail_treated_as_byte(void) {
  bus_select_Expect(1);
  bus_select(2);
}

void test_fail_treated_as_pointer(void) {
  int one = 1, two = 2;
  bus_use_Expect(&one);
  bus_use(&two);
}

void test_fail_struct(void) {
  const Range wanted = {1, 2}, given = {1, 3};
  bus_limit_Expect(wanted);
  bus_limit(given);
}

void test_fail_helper_assertion(void) {
  const Point wanted = {1, 2}, given = {2, 2};
  bus_move_Expect(wanted);
  bus_move(given);
}

void test_pass_ignore_repeats_its_last_result(void) {
  bus_get_IgnoreAndReturn(1);
  bus_get_IgnoreAndReturn(2);
  TEST_ASSERT_EQUAL(1, bus_get(0));
  TEST_ASSERT_EQUAL(2, bus_get(0));
  TEST_ASSERT_EQUAL(2, bus_get(0));
}

void test_pass_inner_names(void) {
  bus_get_CMockExpectAndReturn(__LINE__, 1, 2);
  bus_get_CMockIgnoreArg_address(__LINE__);
  TEST_ASSERT_EQUAL(2, bus_get(0));
  bus_get_CMockIgnoreAndReturn(__LINE__, 3);
  TEST_ASSERT_EQUAL(3, bus_get(0));
}

void test_fail_expect_ends_ignore(void) {
  bus_open_Ignore();
  bus_open_Expect();
}

void test_fail_stop_ignore(void) {
  bus_open_Ignore();
  bus_open_StopIgnore();
  bus_open();
}

void test_pass_any_arguments(void) {
  bus_get_ExpectAnyArgsAndReturn(4);
  TEST_ASSERT_EQUAL(4, bus_get(9));
}

void test_fail_another_argument_than_the_ignored(void) {
  const uint16_t words[] = {1, 2};
  bus_send_Expect(NULL, 1);
  bus_send_IgnoreArg_words();
  bus_send(words, 2);
}

void test_fail_ignore_arg_without_expect(void) { bus_send_IgnoreArg_words(); }

void test_pass_writes_through(void) {
  int result = 8, value = 0;
  bus_fetch_ExpectAnyArgs();
  bus_fetch_ReturnThruPtr_value(&result);
  bus_fetch(&value);
  TEST_ASSERT_EQUAL(8, value);
}

void test_fail_writes_through_null(void) {
  int result = 8;
  bus_fetch_ExpectAnyArgs();
  bus_fetch_ReturnThruPtr_value(&result);
  bus_fetch(NULL);
}

void test_pass_stub(void) {
  bus_get_Stub(add_count);
  TEST_ASSERT_EQUAL(5, bus_get(5));
  TEST_ASSERT_EQUAL(6, bus_get(5));
  TEST_ASSERT_EQUAL(2, bus_get_CallCount());
}

void test_fail_callback_after_the_check(void) {
  bus_get_AddCallback(add_count);
  bus_get_ExpectAndReturn(1, 0);
  bus_get(2);
}

void test_pass_throws(void) {
  volatile CEXCEPTION_T caught = 0;
  bus_get_ExpectAndThrow(1, 42);
  Try { bus_get(1); }
  Catch(caught) {}
  TEST_ASSERT_EQUAL(42, caught);
}

void test_fail_inside_a_try(void) {
  volatile CEXCEPTION_T caught = 0;
  Try { TEST_FAIL(); }
  Catch(caught) {}
}

void test_pass_nothing_catches(void) {
  bus_open_ExpectAndThrow(42);
  bus_open();
}

void test_pass_destroy_forgets(void) {
  bus_open_Expect();
  mock_bus_Destroy();
  mock_bus_Init();
}

void test_pass_many_calls(void) {
  for (int i = 0; i < 500; ++i) bus_get_ExpectAndReturn(i, -i);
  for (int i = 0; i < 500; ++i) TEST_ASSERT_EQUAL(-i, bus_get(i));
}

#line 1 "made_by_a_script.txt"
void test_fail_under_another_name(void) { TEST_FAIL(); }
