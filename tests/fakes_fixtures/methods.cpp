// Faked methods, and expectations of C++ types. It uses no header of the C++ library.
#include <manx/mock.h>

namespace {

int live_names;

// Stands for a string: it is not to be copied as bytes.
class Name {
 public:
  Name(const char* text = "") : text_(text), self_(this) { ++live_names; }
  Name(const Name& other) : Name(other.data()) {}
  Name& operator=(const Name& other) {
    if (this != &other) text_ = other.data();
    return *this;
  }
  ~Name() { --live_names; }

  const char* data() const { return self_ == this ? text_ : "moved as bytes"; }
  size_t size() const { return length(); }
  size_t length() const { return __builtin_strlen(data()); }
  bool operator==(const Name& other) const { return __builtin_strcmp(data(), other.data()) == 0; }

 private:
  const char* text_;
  const Name* self_;
};

struct Ticket {
  explicit Ticket(int value) : number(value) {}
  Ticket(Ticket&& other) noexcept : number(other.number) { other.number = 0; }
  int number;
};

struct Span {
  uint8_t* first;
  size_t count;
  uint8_t* data() const { return first; }
  size_t size() const { return count; }
};

struct Bounds {
  char unit;
  int most;
};

// Its cache does not count.
struct Angle {
  int degrees;
  int cache;
  bool operator==(const Angle& other) const { return degrees == other.degrees; }
  bool operator<(const Angle& other) const { return degrees < other.degrees; }
};

enum class Turn : uint8_t { left, right };

struct Stepper {
  static const int top_speed = 90;

  virtual int drive(int speed, Turn turn) = 0;
  virtual int drive(const Bounds& bounds, int& speed) = 0;
  virtual bool is_moving() const noexcept = 0;
  virtual void aim(Angle angle) = 0;
  virtual Name rename(Name name, Name& earlier) = 0;
  virtual Ticket trade(Ticket&& ticket) = 0;
  virtual void exchange(Span bytes) = 0;
  virtual Stepper& follow(Stepper& leader) = 0;

 protected:
  ~Stepper() = default;
};

struct FakeStepper final : Stepper {
  FAKE_METHOD(int, drive, (int, speed), (Turn, turn));
  FAKE_METHOD_AS(drive_within, int, drive, (const Bounds&, bounds), (int&, speed));
  FAKE_METHOD(bool, is_moving, const noexcept);
  FAKE_METHOD(void, aim, (Angle, angle));
  FAKE_METHOD(Name, rename, (Name, name), (Name&, earlier));
  FAKE_METHOD(Ticket, trade, (Ticket&&, ticket));
  FAKE_METHOD(void, exchange, (Span, bytes));
  FAKE_METHOD(Stepper&, follow, (Stepper&, leader));
};

template <class Level>
struct FakePin {
  FAKE_NONVIRTUAL_METHOD(Level, write, (Level, level));
};

FakeStepper lasting;

template <class Level>
void check_pin(Level level) {
  FakePin<Level> pin;
  FAKE_EXPECT(pin.write, (ARG_GE(level)), RETURNS(level));
  CHECK_EQ(pin.write(level), level);
}

}  // namespace

TEST(method, pass_each_object_has_its_own_calls) {
  FakeStepper left;
  FakeStepper right;
  FakeStepper* const pointer = &right;
  FAKE_EXPECT(left.drive, (Stepper::top_speed, Turn::left), RETURNS(1));
  FAKE_EXPECT(pointer->drive, (ARG_LT(Stepper::top_speed), ARG_NE(Turn::left)), RETURNS(2));
  FAKE_RETURNS(left.is_moving, true);
  Stepper& first = left;
  CHECK_EQ(first.drive(90, Turn::left), 1);
  CHECK_EQ(right.drive(-5, Turn::right), 2);
  CHECK(first.is_moving());
  CHECK_FALSE(right.is_moving());
  CHECK_EQ(FAKE_CALLS(left.drive), 1);
  CHECK_EQ(FAKE_CALL(right.drive, 0).speed, -5);
  CHECK_CALL_ORDER(left.drive, right.drive, left.is_moving);
  check_pin(true);
  check_pin(2.5);
}

TEST(method, pass_an_object_that_converts_to_an_integer) {
  struct {
    operator int() const { return 7; }
  } seven;
  FakeStepper stepper;
  FAKE_EXPECT(stepper.drive, (seven, Turn::left), RETURNS(seven, {}));
  CHECK_EQ(stepper.drive(7, Turn::left), 7);
  CHECK_EQ(stepper.drive(7, Turn::left), 0);
}

TEST(method, fail_an_object_that_converts_to_a_fraction) {
  struct {
    operator double() const { return 7.5; }
  } speed;
  FakeStepper stepper;
  FAKE_ALLOW(stepper.drive, (speed, Turn::left));  // reports: has a fraction
}

TEST(method, fail_the_call_of_another_object) {
  FakeStepper left;
  FakeStepper right;
  FAKE_EXPECT(left.drive, (5, Turn::left));  // reports: no call
  right.drive(5, Turn::left);
}

TEST(method, fail_an_argument_by_name) {
  FakeStepper stepper;
  FAKE_EXPECT(stepper.drive, (5, Turn::left));  // reports: argument turn | actual right | drive(speed = 5
  static_cast<Stepper&>(stepper).drive(5, Turn::right);
}

TEST(method, pass_a_new_object_starts_afresh) {
  for (int round = 0; round < 3; ++round) {
    FakeStepper stepper;
    stepper.is_moving();
    CHECK_EQ(FAKE_CALLS(stepper.is_moving), 1);
  }
}

TEST_WITH(method, pass_a_static_object_is_reset, (int, speed)) {
  lasting.drive(speed, Turn::left);
  CHECK_EQ(FAKE_CALLS(lasting.drive), 1);
}
CASE(method, pass_a_static_object_is_reset, 1);
CASE(method, pass_a_static_object_is_reset, 2);

TEST(method, pass_takes_references) {
  FakeStepper stepper;
  FakeStepper leader;
  Bounds bounds;
  __builtin_memset(&bounds, 0xff, sizeof bounds);
  bounds.unit = 'm';
  bounds.most = 80;
  int speed = 100;
  FAKE_EXPECT(stepper.drive_within, (ARG_EQ({'m', 80}), 100), WRITES(speed, 80));
  FAKE_EXPECT(stepper.drive_within,
              (ARG_THAT([speed](const Bounds& b) { return b.most < speed; }), ARG_LE(80)),
              CALLS([](const Bounds&, int& wanted) { return ++wanted; }));
  FAKE_EXPECT(stepper.follow, (ARG_ADDRESS(&leader)), RETURNS(leader));
  stepper.drive(bounds, speed);
  CHECK_EQ(stepper.drive(bounds, speed), 81);
  CHECK_EQ(&stepper.follow(leader), &leader);
}

TEST(method, fail_a_field_behind_a_reference) {
  FakeStepper stepper;
  int speed = 0;
  FAKE_EXPECT(stepper.drive_within, (ARG_EQ({'m', 80}), 0));  // reports: argument bounds.most | actual 81
  stepper.drive({'m', 81}, speed);
}

TEST(method, fail_with_no_result_to_give) {
  FakeStepper stepper;
  stepper.follow(stepper);  // reports: follow has no result
}

TEST(objects, pass_by_their_own_operators) {
  FakeStepper stepper;
  FAKE_EXPECT(stepper.aim, (ARG_EQ({90, 1})));
  FAKE_EXPECT(stepper.aim, (ARG_LT(Angle{91, 0})));
  stepper.aim({90, 2});
  stepper.aim({90, 2});
}

TEST(objects, fail_by_their_own_operators) {
  FakeStepper stepper;
  FAKE_EXPECT(stepper.aim, (ARG_EQ({90, 1})));  // reports: argument angle | degrees = 45 | degrees = 90
  stepper.aim({45, 1});
}

// The second run sees whether the first one's copies were destroyed.
TEST_WITH(objects, pass_are_copied_and_destroyed, (const char*, text)) {
  CHECK_EQ(live_names, 0);
  FakeStepper stepper;
  Name earlier = "old";
  CHECK_STR(stepper.rename("", earlier).data(), "");
  FAKE_EXPECT(stepper.rename, (text, ARG_STR("old")), WRITES(earlier, "older"), RETURNS("new"));
  FAKE_EXPECT(stepper.trade, (ARG_THAT([](const Ticket& t) { return t.number == 1; })), RETURNS(Ticket(2)));
  CHECK_STR(stepper.rename(text, earlier).data(), "new");
  CHECK_STR(earlier.data(), "older");
  CHECK_EQ(stepper.trade(Ticket(1)).number, 2);
}
CASE(objects, pass_are_copied_and_destroyed, "x");
CASE(objects, pass_are_copied_and_destroyed, "y");

TEST(objects, pass_as_containers) {
  FakeStepper stepper;
  uint8_t bytes[] = {1, 2};
  FAKE_EXPECT(stepper.exchange, (ARG_MEM("\x01\x02", 2)), WRITES_MEM(bytes, "\x03\x04", 2));
  stepper.exchange({bytes, 2});
  CHECK_EQ(bytes[1], 4);
}

TEST(objects, fail_a_container_that_is_longer) {
  FakeStepper stepper;
  uint8_t bytes[] = {1, 2};
  FAKE_EXPECT(stepper.exchange, (ARG_ARRAY(bytes, 1)));  // reports: actual a size of 2 | expected a size of 1
  stepper.exchange({bytes, 2});
}

TEST(objects, fail_a_container_that_is_too_short_to_fill) {
  FakeStepper stepper;
  uint8_t bytes[] = {1, 2};
  FAKE_EXPECT(stepper.exchange, WRITES_MEM(bytes, "ab", 2));  // reports: cannot write through bytes
  stepper.exchange({bytes, 1});
}
