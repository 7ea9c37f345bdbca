int headerless(void) { return 7; }
