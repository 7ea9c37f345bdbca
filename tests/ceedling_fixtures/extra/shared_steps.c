/* A step for tests to share. It is no test, since it is not in a test file. */
void test_fail_step(void) { TEST_FAIL(); }
