// A suiteTearDown that fails unless the last test has run.
#include "unity.h"

static int open_count;

int suiteTearDown(int failures) { return failures + open_count; }

void test_opens(void) { ++open_count; }
void test_opens_again(void) { ++open_count; }
void test_closes(void) { open_count = 0; }
