// habits.hpp: what some real chips and probes do, and the simulated board does if its command line says so.
#pragma once
#include <set>
#include <string>

//   patches   the flasher puts an LPC's checksum at 0x1c, and a Kinetis's default at 0x40c
//   sdram     the RAM from 0x20004000 is missing after a reset, until a debugger writes to 0x40000000
//   cache     the probe does not see the data cache, as with an ST-Link on a Cortex-M7
//   hla       OpenOCD's own polling does not see a lockup, as with an ST-Link
//   boot_rom  on the ARM7, the first 64 bytes show the ROM after a reset, until MEMMAP is written
using Habits = std::set<std::string>;
