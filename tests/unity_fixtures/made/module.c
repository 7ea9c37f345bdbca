// Code under test, whose names start as those of tests do.
static int state;

void special_mode(void) { state = 1; }
void test_pattern_on(void) { state = 2; }
int module_state(void) { return state; }
