#include <stdio.h>

void on_alarm(void) {}
void raise_alarm(void) { on_alarm(); }
void greet(void) { printf(GREETING); }
