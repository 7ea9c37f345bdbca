// Each test passes, and arranges for something to go wrong after it.
#include <gmock/gmock.h>
#include <unistd.h>

#include <cstdlib>
#include <fstream>

static bool fails_tear_down;
static bool is_set_up;
static volatile bool idles;
static bool runs_again;
int status_of_main;

struct Valve {
  MOCK_METHOD(void, open, ());
};

struct Rig : testing::Environment {
  void SetUp() override { is_set_up = true; }
  void TearDown() override { EXPECT_FALSE(fails_tear_down); }
};

TEST(Ending, good) { EXPECT_TRUE(is_set_up); }
TEST(Ending, environment) { fails_tear_down = true; }
TEST(Ending, status) { status_of_main = 3; }
TEST(Ending, static_mock) {
  static Valve valve;
  EXPECT_CALL(valve, open());
}
TEST(Ending, leaked_mock) { EXPECT_CALL(*new Valve, open()); }
TEST(Ending, hangs_in_second_run) {
  for (volatile bool is_second = runs_again; is_second;) {
  }
  runs_again = true;
}
TEST(Ending, endless_main) { idles = true; }
TEST(Ending, crashes) { abort(); }
TEST(Ending, dies) { EXPECT_DEATH(abort(), ""); }

#ifdef __linux__
extern "C" void leak_in_library();
TEST(Ending, library) { leak_in_library(); }
#endif

struct Pair : testing::Test {
  static void TearDownTestSuite() { EXPECT_FALSE(is_locked); }
  static inline bool is_locked;
};
TEST_F(Pair, locks) { is_locked = true; }
TEST_F(Pair, idles) {}
TEST_F(Pair, dies) { EXPECT_DEATH(abort(), ""); }

struct Many : testing::TestWithParam<int> {};
TEST_P(Many, passes) {}
INSTANTIATE_TEST_SUITE_P(All, Many, testing::Range(0, 100));

struct Forgotten : testing::TestWithParam<int> {};
TEST_P(Forgotten, never_runs) {}

int main(int count, char** words) {
#ifdef __linux__
  if (const char* path = getenv("SERVERS_FILE")) std::ofstream(path, std::ios::app) << getppid() << '\n';
#endif
  testing::InitGoogleMock(&count, words);
  testing::AddGlobalTestEnvironment(new Rig);
  status_of_main += RUN_ALL_TESTS();
  if (runs_again) status_of_main += RUN_ALL_TESTS();
  while (idles) {
  }
  exit(status_of_main);
}
