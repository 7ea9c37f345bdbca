#include <stdio.h>

// The build defines it. A copy that is compiled without that would say this.
#ifndef GREETING
#define GREETING "no greeting\n"
#endif

void on_alarm(void) {}
void raise_alarm(void) { on_alarm(); }
void greet(void) { printf(GREETING); }
