// A driver with static functions, as a vendor's has.
#ifndef GAUGE_H
#define GAUGE_H

static inline int gauge_is_ready(void) { return 0; }
__attribute__((always_inline)) static inline void gauge_pause(int ticks) { (void)ticks; }

int gauge_level(void);

#endif
