// Expectations, as C and as C++.
#include <string.h>

typedef enum { SPI_OK, SPI_ERROR, SPI_BUSY } SpiStatus;

// It has padding after `mode`, between its bit-fields and the next field, and in each of its pins.
typedef struct {
  uint8_t mode;
  uint32_t rate;
  unsigned is_master : 1;
  int skew : 4;
  struct {
    uint16_t number;
    uint8_t port;
  } pins[2];
} SpiConfig;

SpiStatus spi_read(uint8_t* out);
SpiStatus spi_send(uint8_t address, const uint8_t* data, size_t size);
SpiStatus spi_swap(void* buffer, size_t size);
void spi_set(SpiConfig config);
void spi_apply(const SpiConfig* configs);
void spi_get(SpiConfig* config);
void spi_report(SpiStatus status, const char* text);
void dac_play(const uint16_t* samples, size_t count);
void dac_scale(float gain, int64_t offset, const float* curve);
uint8_t dac_level(void);
bool dac_mute(bool is_muted);
void chip_erase(void);
int chip_print(const char* format, ...);
__attribute__((noreturn)) void chip_panic(int code);

FAKE(SpiStatus, spi_read, (uint8_t*, out));
FAKE(SpiStatus, spi_send, (uint8_t, address), (const uint8_t*, data), (size_t, size));
FAKE(SpiStatus, spi_swap, (void*, buffer), (size_t, size));
FAKE(void, spi_set, (SpiConfig, config));
FAKE(void, spi_apply, (const SpiConfig*, configs));
FAKE(void, spi_get, (SpiConfig*, config));
FAKE(void, spi_report, (SpiStatus, status), (const char*, text));
FAKE(void, dac_play, (const uint16_t*, samples), (size_t, count));
FAKE(void, dac_scale, (float, gain), (int64_t, offset), (const float*, curve));
FAKE(uint8_t, dac_level);
FAKE(bool, dac_mute, (bool, is_muted));
FAKE(void, chip_erase);
FAKE_VARIADIC(int, chip_print, (const char*, format));
FAKE_NORETURN(void, chip_panic, (int, code));

FAKE_EXPECT_MEMORY(3000);

static const uint8_t spi_command[] = {1, 0x60, 3};
static uint8_t spi_byte;

// ---- Counts

TEST(count, pass_when_each_call_is_made) {
  FAKE_EXPECT(chip_erase);
  FAKE_EXPECT(chip_erase, (), TIMES(2));
  FAKE_EXPECT(spi_read, AT_LEAST(2));
  FAKE_EXPECT(dac_play, AT_MOST(2));
  for (int count = 0; count < 3; ++count) chip_erase();
  for (int count = 0; count < 300; ++count) spi_read(NULL);
  CHECK_EQ(FAKE_CALLS(spi_read), 300);
}

TEST(count, fail_a_call_that_is_never_to_be) {
  FAKE_EXPECT(chip_erase, NEVER);  // reports: chip_erase was called | at count.fail_a_call_that_is_never_to_be | mocks.inc:
  chip_erase();
  FAIL("the test has ended");
}

TEST(count, fail_one_call_too_many) {
  FAKE_EXPECT(spi_report, (SPI_BUSY, ARG_ANY), TIMES(2));  // reports: 3 calls | expected 2 | status = SPI_BUSY
  for (int count = 0; count < 3; ++count) spi_report(SPI_BUSY, "");
}

TEST(count, fail_each_that_is_left_over) {
  FAKE_EXPECT(spi_read, RETURNS(SPI_OK, SPI_ERROR));  // reports: actual 1 call | expected 2
  FAKE_EXPECT(chip_erase, AT_LEAST(1));               // reports: actual no call | expected at least 1
  spi_read(&spi_byte);
}

TEST(count, fail_another_call_after_the_last) {
  FAKE_EXPECT(spi_report, (SPI_OK, ARG_ANY));  // reports: spi_report(status = SPI_ERROR | no expectation is left
  spi_report(SPI_OK, "");
  spi_report(SPI_ERROR, "");
}

TEST(count, fail_results_that_cannot_be_used) {
  FAKE_EXPECT(spi_read, RETURNS(SPI_OK, SPI_BUSY), TIMES(1));  // reports: 2 results | 1 call
}

TEST(count, fail_bounds_that_cross) {
  FAKE_EXPECT(chip_erase, AT_LEAST(3), AT_MOST(2));  // reports: no number of calls
}

TEST(count, fail_a_negative_bound) {
  FAKE_EXPECT(chip_erase, AT_MOST(-1));  // reports: no number of calls
}

TEST(count, fail_never_wins_over_the_rest) {
  FAKE_EXPECT(spi_send, (0, ARG_ANY, ARG_ANY), NEVER);  // reports: address = 0
  FAKE_ALLOW(spi_send);
  FAKE_EXPECT(spi_send, TIMES(2));
  spi_send(1, NULL, 0);
  spi_send(0, NULL, 0);
}

TEST(count, fail_never_ends_an_allowance) {
  FAKE_ALLOW(chip_erase);
  chip_erase();
  FAKE_EXPECT(chip_erase, NEVER);  // reports: chip_erase was called
  chip_erase();
}

TEST(count, pass_never_gives_way_to_a_later_expectation) {
  FAKE_EXPECT(chip_erase, NEVER);
  FAKE_EXPECT(chip_erase);
  chip_erase();
}

TEST(count, fail_beyond_it_despite_an_earlier_allowance) {
  FAKE_ALLOW(chip_erase);
  FAKE_EXPECT(chip_erase, AT_MOST(1));  // reports: 2 calls
  chip_erase();
  chip_erase();
}

TEST(count, fail_beyond_it_despite_a_later_allowance_of_anything) {
  FAKE_EXPECT(dac_play, (NULL, 1), TIMES(2));  // reports: 3 calls | expected 2
  FAKE_ALLOW(dac_play);
  dac_play(NULL, 5);
  for (int count = 0; count < 3; ++count) dac_play(NULL, 1);
}

TEST(count, pass_a_like_allowance_takes_over) {
  FAKE_EXPECT(spi_read, RETURNS(SPI_BUSY));
  FAKE_ALLOW(spi_read, RETURNS(SPI_OK));
  CHECK_EQ(spi_read(NULL), SPI_BUSY);
  CHECK_EQ(spi_read(NULL), SPI_OK);
}

TEST(count, fail_any_other_fake_once_strict) {
  FAKE_STRICT();  // reports: chip_erase() | no expectation
  FAKE_DEFAULT(spi_read, SPI_OK);
  spi_read(NULL);
  chip_erase();
}

TEST(count, pass_other_fakes_stay_loose) {
  FAKE_EXPECT(spi_read);
  chip_erase();
  spi_read(NULL);
}

TEST(count, skip_leaves_nothing_owed) {
  FAKE_EXPECT(chip_erase);
  SKIP("no chip");
}

TEARDOWN(late) { chip_erase(); }
TEST(late, pass_when_the_teardown_calls) { FAKE_EXPECT(chip_erase); }

// ---- Order

TEST(order, fail_a_call_that_comes_early) {
  FAKE_EXPECT(chip_erase);
  FAKE_EXPECT(spi_read);  // reports: too early | FAKE_EXPECT(chip_erase)
  spi_read(NULL);
}

TEST(order, fail_a_call_that_comes_late) {
  FAKE_EXPECT(spi_read, AT_LEAST(1));  // reports: too late | FAKE_EXPECT(chip_erase)
  FAKE_EXPECT(chip_erase);
  spi_read(NULL);
  chip_erase();
  spi_read(NULL);
}

TEST(order, pass_in_any_order_and_in_sequences) {
  FAKE_EXPECT(chip_erase, ANY_ORDER);
  FAKE_EXPECT(dac_play, (ARG_ANY, 1), SEQUENCE(1));
  FAKE_EXPECT(dac_play, (ARG_ANY, 2), SEQUENCE(1));
  FAKE_EXPECT(spi_read);
  dac_play(NULL, 1);
  spi_read(NULL);
  dac_play(NULL, 2);
  chip_erase();
}

TEST(order, fail_within_a_sequence) {
  FAKE_EXPECT(chip_erase, SEQUENCE(30));
  FAKE_EXPECT(spi_read, SEQUENCE(30));  // reports: too early
  spi_read(NULL);
}

TEST(order, fail_early_despite_an_earlier_allowance) {
  FAKE_ALLOW(spi_read);
  FAKE_EXPECT(chip_erase);
  FAKE_EXPECT(spi_read);  // reports: too early | FAKE_EXPECT(chip_erase)
  spi_read(NULL);
  chip_erase();
  spi_read(NULL);
}

TEST(order, fail_early_despite_a_later_allowance_of_anything) {
  FAKE_EXPECT(chip_erase);
  FAKE_EXPECT(dac_play, (NULL, 1));  // reports: too early
  FAKE_ALLOW(dac_play);
  dac_play(NULL, 5);
  dac_play(NULL, 1);
  chip_erase();
  dac_play(NULL, 1);
}

TEST(order, fail_late_despite_an_earlier_allowance) {
  FAKE_ALLOW(spi_read);
  FAKE_EXPECT(spi_read, AT_LEAST(1));  // reports: too late
  FAKE_EXPECT(chip_erase);
  spi_read(NULL);
  chip_erase();
  spi_read(NULL);
}

TEST(order, pass_early_with_a_like_allowance_after_the_line) {
  FAKE_EXPECT(chip_erase);
  FAKE_EXPECT(spi_read, RETURNS(SPI_BUSY));
  FAKE_ALLOW(spi_read);
  CHECK_EQ(spi_read(NULL), SPI_OK);
  chip_erase();
  CHECK_EQ(spi_read(NULL), SPI_BUSY);
}

TEST(order, pass_an_owed_call_comes_first_and_then_the_latest_allowance) {
  FAKE_ALLOW(spi_send, RETURNS(SPI_OK));
  FAKE_ALLOW(spi_send, (7, ARG_ANY, ARG_ANY), RETURNS(SPI_ERROR));
  FAKE_EXPECT(spi_send, (7, ARG_ANY, 1), RETURNS(SPI_BUSY));
  CHECK_EQ(spi_send(7, NULL, 1), SPI_BUSY);
  CHECK_EQ(spi_send(7, NULL, 0), SPI_ERROR);
  CHECK_EQ(spi_send(8, NULL, 0), SPI_OK);
}

// ---- Arguments

static bool is_even(uint8_t value) { return value % 2 == 0; }
static bool is_negative(int64_t value) { return value < 0; }
static bool is_small(float value) { return value < 1; }
static bool starts_with_one(const uint8_t* data) { return data[0] == 1; }
#ifdef __cplusplus
static bool is_master(const SpiConfig& config) { return config.is_master; }
#else
static bool is_master(const SpiConfig* config) { return config->is_master; }
#endif

TEST(argument, pass_of_each_kind) {
  char text[] = "ready";
  const float curve[] = {0.0F, 2};
  const float same_curve[] = {-0.0F, 2};
  size_t evaluated = 3;
  FAKE_EXPECT(spi_send, ((uint8_t)0x48, ARG_ARRAY(spi_command, 3), evaluated++));
  FAKE_EXPECT(spi_send, (ARG_RANGE(0x48, 256), ARG_MEM("\x01\x60", 2), ARG_NE(evaluated++)));
  FAKE_EXPECT(spi_send, (ARG_THAT(is_even), ARG_THAT(starts_with_one), ARG_GT(-1)));
  FAKE_EXPECT(spi_send, (ARG_BITS(0xf0, 0x40), spi_command, ARG_LE(3)));
  FAKE_EXPECT(spi_send, (ARG_LT(300), ARG_NOT_NULL, ARG_EQ(3)));
  FAKE_EXPECT(spi_send, (ARG_ANY, ARG_POINTS_TO(1), ARG_GE(2.5)));
  FAKE_EXPECT(spi_report, (SPI_OK, "ready"));
  FAKE_EXPECT(spi_report, (ARG_NE(SPI_OK), ARG_ADDRESS(text)));
  FAKE_EXPECT(spi_report, (SPI_OK, NULL));
  for (int count = 0; count < 6; ++count) spi_send(0x48, spi_command, 3);
  spi_report(SPI_OK, text);
  spi_report(SPI_BUSY, text);
  spi_report(SPI_OK, NULL);
  CHECK_EXPECTED_CALLS();
  CHECK_EQ(evaluated, 5);

  FAKE_EXPECT(dac_scale, (0.1F, -1, ARG_ARRAY(curve, 2)));
  FAKE_EXPECT(dac_scale, (ARG_NEAR(0.1, 1e-6), ARG_THAT(is_negative), ARG_ANY));
  FAKE_EXPECT(dac_scale, (ARG_THAT(is_small), ARG_BITS(-2, -2), ARG_ANY));
  FAKE_EXPECT(spi_swap, (ARG_STR("ready"), ARG_ANY));
  for (int count = 0; count < 3; ++count) dac_scale(0.1F, -1, same_curve);
  spi_swap(text, 0);
}

TEST(argument, fail_a_value) {
  FAKE_EXPECT(spi_send, (72, ARG_ANY, 3));  // reports: argument address | actual 73 (0x49) | expected 72 (0x48)
  spi_send(73, spi_command, 3);
}

TEST(argument, fail_a_value_that_the_type_cannot_hold) {
  FAKE_EXPECT(spi_send, (300, NULL, 0));  // reports: 300 does not fit in 8 bits
  spi_send(44, NULL, 0);
}

TEST(argument, fail_such_an_element_even_with_no_call) {
  FAKE_ALLOW(dac_play, (ARG_POINTS_TO(-70000), 1));  // reports: -70000 does not fit in 16 bits
}

TEST(argument, fail_to_write_such_a_value) {
  FAKE_ALLOW(spi_read, WRITES(out, 0x100000000));  // reports: 4294967296 does not fit
}

// A test may be built without these warnings.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wconversion"
#pragma GCC diagnostic ignored "-Wfloat-conversion"

TEST(argument, fail_a_fraction) {
  FAKE_EXPECT(spi_send, (2.5, NULL, 0));  // reports: has a fraction
  spi_send(2, NULL, 0);
}

TEST(argument, fail_a_fraction_in_a_variable) {
  volatile float size = 0.25F;
  FAKE_ALLOW(dac_play, (NULL, ARG_EQ(size)));  // reports: has a fraction
}

TEST(argument, fail_a_real_number_beyond_any_integer) {
  FAKE_ALLOW(dac_play, (ARG_POINTS_TO(1e30), 0));  // reports: too large
}

TEST(argument, fail_a_whole_real_number_that_is_too_wide) {
  FAKE_ALLOW(spi_read, WRITES(out, 1e3));  // reports: 1000 does not fit in 8 bits
}

TEST(argument, fail_an_enumerator_that_is_too_wide) {
  enum { SPI_FAR = 300 };
  FAKE_ALLOW(spi_send, (SPI_FAR, NULL, 0));  // reports: 300 does not fit in 8 bits
}

TEST(argument, pass_whole_real_numbers_and_the_widest_integers) {
  FAKE_EXPECT(dac_play, (NULL, 1e6));
  FAKE_EXPECT(dac_play, (NULL, SIZE_MAX - 1));
  FAKE_EXPECT(dac_scale, (0, -3.0, NULL));
  FAKE_EXPECT(dac_scale, (0, INT64_MIN, NULL));
  FAKE_EXPECT(dac_scale, (0, INT64_MAX, NULL));
  dac_play(NULL, 1000000);
  dac_play(NULL, SIZE_MAX - 1);
  dac_scale(0, -3, NULL);
  dac_scale(0, INT64_MIN, NULL);
  dac_scale(0, INT64_MAX, NULL);
}

TEST(answer, fail_a_result_that_is_too_wide) {
  volatile int level = 300;
  FAKE_ALLOW(dac_level, RETURNS(1, level));  // reports: 300 does not fit in 8 bits
}

TEST(answer, fail_a_result_with_a_fraction) {
  FAKE_ALLOW(dac_level, RETURNS(2.5));  // reports: has a fraction
}

TEST(argument, fail_a_number_for_a_bool) {
  FAKE_EXPECT(dac_mute, (2));  // reports: 2 does not fit in a bool
  dac_mute(true);
}

TEST(answer, fail_an_error_code_for_a_bool) {
  FAKE_ALLOW(dac_mute, RETURNS(-1));  // reports: -1 does not fit in a bool
}

TEST(answer, pass_bools_that_fit) {
  FAKE_EXPECT(dac_mute, (1), RETURNS(false));
  FAKE_EXPECT(dac_mute, (false));
  FAKE_RETURNS(dac_mute, 1);
  CHECK_FALSE(dac_mute(true));
  CHECK(dac_mute(false));
}

TEST(answer, pass_results_that_fit) {
  FAKE_EXPECT(dac_level, RETURNS(0, -1, 2e2));
  CHECK_EQ(dac_level(), 0);
  CHECK_EQ(dac_level(), 255);
  CHECK_EQ(dac_level(), 200);
}

#pragma GCC diagnostic pop

TEST(argument, pass_values_that_lose_only_their_sign) {
  FAKE_EXPECT(spi_send, (~0x80, ARG_POINTS_TO(-1), 1));
  FAKE_EXPECT(spi_send, (~0x80U, ARG_POINTS_TO(255), 1));
  spi_byte = 0xff;
  for (int count = 0; count < 2; ++count) spi_send(0x7f, &spi_byte, 1);
}

TEST(argument, fail_a_wide_value_in_its_upper_half) {
  FAKE_EXPECT(dac_scale, (1, -2, NULL));  // reports: argument offset | actual 4294967294 | expected -2
  dac_scale(1, 0xfffffffe, NULL);
}

TEST(argument, fail_an_enumerator_by_name) {
  FAKE_EXPECT(spi_report, (SPI_OK, ARG_ANY));  // reports: actual SPI_BUSY | expected SPI_OK
  spi_report(SPI_BUSY, "");
}

TEST(argument, fail_a_range) {
  FAKE_EXPECT(dac_play, (ARG_ANY, ARG_RANGE(1, 4)));  // reports: argument count | actual 5 | expected <= 4
  dac_play(NULL, 5);
}

TEST(argument, fail_a_bound_that_the_type_cannot_hold) {
  FAKE_EXPECT(spi_send, (ARG_GE(256), ARG_ANY, ARG_ANY));  // reports: actual 255 | expected >= 256
  spi_send(255, NULL, 0);
}

TEST(argument, fail_a_real_number) {
  FAKE_EXPECT(dac_scale, (ARG_NEAR(1, 0.25), 0, NULL));  // reports: argument gain | actual 1.5 | within 0.25
  dac_scale(1.5F, 0, NULL);
}

TEST(argument, fail_bits) {
  FAKE_EXPECT(spi_send, (ARG_BITS(0x81, 0x80), NULL, 0));  // reports: actual 0x81 | expected 0x80
  spi_send(0x83, NULL, 0);
}

TEST(argument, fail_a_predicate) {
  FAKE_EXPECT(spi_send, (ARG_THAT(is_even), NULL, 0));  // reports: argument address | actual 9 | predicate
  spi_send(9, NULL, 0);
}

TEST(argument, fail_null) {
  FAKE_EXPECT(spi_read, (ARG_NOT_NULL));  // reports: argument out | actual NULL | expected not NULL
  spi_read(NULL);
}

TEST(argument, fail_a_string_that_goes_on) {
  FAKE_EXPECT(spi_report, (SPI_OK, "read"));  // reports: argument text | actual "ready" | expected "read"
  spi_report(SPI_OK, "ready");
}

TEST(argument, fail_a_block_that_changed_since) {
  uint8_t data[] = {1, 2};
  FAKE_EXPECT(spi_send, (0, ARG_MEM(data, 2), 2));  // reports: argument data | actual 01 03 | expected 01 02
  data[1] = 3;
  spi_send(0, data, 2);
}

TEST(argument, fail_an_element) {
  const uint16_t samples[] = {1, 2, 3, 4};
  const uint16_t others[] = {1, 2, 3, 0x104};
  FAKE_EXPECT(dac_play, (ARG_ARRAY(samples, 4), 4));  // reports: argument samples[3] | actual 260 | expected 4
  dac_play(others, 4);
}

TEST(argument, fail_the_size_before_the_elements) {
  const uint16_t samples[] = {1, 2};
  FAKE_EXPECT(dac_play, (ARG_ARRAY(samples, 2), 2));  // reports: argument count
  dac_play(NULL, 0);
}

TEST(argument, fail_elements_that_are_not_there) {
  FAKE_EXPECT(dac_play, (ARG_POINTS_TO(5), 0));  // reports: argument samples | actual NULL
  dac_play(NULL, 0);
}

static void configure(SpiConfig* config, int filler) {
  memset(config, filler, sizeof *config);
  config->mode = 1;
  config->rate = 9600;
  config->is_master = 1;
  config->skew = -3;
  for (int pin = 0; pin < 2; ++pin) {
    config->pins[pin].number = 4;
    config->pins[pin].port = 2;
  }
}

TEST(structs, pass_whatever_their_padding_holds) {
  SpiConfig wanted[2];
  SpiConfig given[2];
  for (int index = 0; index < 2; ++index) {
    configure(&wanted[index], 0);
    configure(&given[index], 0xff);
  }
  FAKE_EXPECT(spi_set, (wanted[0]));
  FAKE_EXPECT(spi_set, (ARG_THAT(is_master)));
  FAKE_EXPECT(spi_apply, (ARG_POINTS_TO(wanted[0])));
  FAKE_EXPECT(spi_swap, (ARG_ARRAY(wanted, 2), 0));
  spi_set(given[0]);
  spi_set(given[0]);
  spi_apply(given);
  spi_swap(given, 0);
}

TEST(structs, fail_by_field) {
  SpiConfig config;
  configure(&config, 0x55);
  FAKE_EXPECT(spi_set, (ARG_EQ({1, 9600, 1, -3, {{4, 2}, {4, 3}}})));  // reports: config.pins[1].port | rate = 9600
  spi_set(config);
}

TEST(structs, fail_by_a_bit_field) {
  SpiConfig config;
  configure(&config, 0);
  FAKE_EXPECT(spi_apply, (ARG_POINTS_TO(config)));  // reports: configs[0].skew | actual 5 | expected -3
  config.skew = 5;
  spi_apply(&config);
}

// ---- Answers

static SpiStatus fill_byte(uint8_t* out) {
  *out = 0x60;
  return SPI_BUSY;
}

TEST(answer, pass_writes_and_returns) {
  uint8_t buffer[] = {9, 9, 9, 9};
  SpiConfig config;
  FAKE_EXPECT(spi_read, WRITES(out, 0x42), RETURNS(SPI_ERROR, SPI_BUSY), TIMES(3));
  FAKE_EXPECT(spi_swap, (ARG_MEM("\x42\x09", 2), 4), WRITES_ARRAY(buffer, spi_command, 3));
  FAKE_EXPECT(spi_swap, WRITES_MEM(buffer, "ab", 2));
  FAKE_EXPECT(spi_get, WRITES(config, {1, 300, 0, 0, {{0, 0}, {0, 7}}}));
  CHECK_EQ(spi_read(buffer), SPI_ERROR);
  CHECK_EQ(spi_read(buffer), SPI_BUSY);
  CHECK_EQ(spi_read(buffer), SPI_BUSY);
  spi_swap(buffer, 4);
  spi_swap(buffer, 4);
  CHECK_MEM(buffer, "ab\x03\x09", 4);
  spi_get(&config);
  CHECK_EQ(config.pins[1].port, 7);
}

TEST(answer, fail_to_write_through_null) {
  FAKE_EXPECT(spi_read, WRITES(out, 1));  // reports: cannot write through out
  spi_read(NULL);
}

TEST(answer, pass_with_a_body_and_results_together) {
  uint8_t bytes[4] = {0, 0, 0, 0};
  FAKE_EXPECT(spi_read, CALLS(fill_byte), RETURNS(SPI_OK));
  FAKE_EXPECT(spi_read, CALLS(fill_byte), TIMES(2));
  FAKE_EXPECT(spi_read, RETURNS(SPI_OK));
  FAKE_RETURNS(spi_read, SPI_ERROR);
  CHECK_EQ(spi_read(&bytes[0]), SPI_OK);
  CHECK_EQ(spi_read(&bytes[1]), SPI_ERROR);
  CHECK_EQ(spi_read(&bytes[2]), SPI_BUSY);
  FAKE_BODY(spi_read, fill_byte);
  CHECK_EQ(spi_read(&bytes[3]), SPI_OK);
  CHECK_MEM(bytes, "\x60\x60\x60\x60", 4);
}

static int first_of_list(const char* format, va_list list) { return format[0] + va_arg(list, int); }

TEST(answer, pass_for_a_variadic_function) {
  FAKE_EXPECT(chip_print, ("%d"), CALLS(first_of_list));
  CHECK_EQ(chip_print("%d", 1), '%' + 1);
}

TEST(answer, pass_copies_an_array_by_its_elements) {
  const uint16_t samples[] = {1, 2, 3, 4};
  FAKE_COPY_ARRAY(dac_play, samples, count);
  dac_play(samples, 4);
  dac_play(samples + 3, 1);
  CHECK_ARRAY(FAKE_CALL(dac_play, 0).samples, samples, 4);
}

// ---- Faults, and room

TEST(faulting, pass_when_the_statement_makes_the_calls) {
  FAKE_EXPECT(chip_erase);
  FAKE_EXPECT(chip_panic, (3));
  CHECK_ASSERTS(chip_erase(); chip_panic(3));
  FAKE_EXPECT(spi_read);
  spi_read(NULL);
}

TEST(faulting, fail_when_the_fault_comes_first) {
  FAKE_EXPECT(chip_erase);  // reports: actual no call | fault
  CHECK_ASSERTS(chip_panic(3));
}

TEST(room, fail_when_it_runs_out) {
  for (int count = 0; count < 100; ++count) FAKE_EXPECT(chip_erase);  // reports: 3000 bytes | FAKE_EXPECT_MEMORY
}

TEST(room, pass_is_given_back_by_a_check) {
  for (size_t count = 0; count < 100; ++count) {
    FAKE_EXPECT(dac_play, (NULL, count));
    dac_play(NULL, count);
    CHECK_EXPECTED_CALLS();
  }
}

TEST(room, fail_a_check_reports_and_stays_strict) {
  FAKE_EXPECT(chip_erase);  // reports: no call
  CHECK_EXPECTED_CALLS();   // reports: chip_erase() | no expectation
  chip_erase();
}
