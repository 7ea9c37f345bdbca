void test_fail_included(void) { TEST_FAIL(); }  // reports: FAIL
