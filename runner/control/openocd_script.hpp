// openocd_script.hpp: the Tcl that the runner defines in OpenOCD.
//
// OpenOCD's own semihosting gives firmware the host's files and shell, freezes while a read waits, and
// serves ten calls a second. This serves only the console, and takes one Tcl round trip for a whole call.
#pragma once
#include <string_view>

namespace manx {

// It expects manx_uses_semihosting to be set. The processor's script follows, and defines:
//
//   manx_call_registers    the two that hold a semihosting call's number and its argument
//   manx_register_names    all, in the order of Registers
//   manx_is_at_call PC     whether the core has halted on such a call
//   manx_return PC RESULT  completes the call
//   manx_set_trap, manx_is_at_trap PC   only if a call does not halt the core by itself
//   manx_halt_if_locked_up            only if OpenOCD may miss a lockup
//   manx_flush_cache ADDRESS BYTES    only if the probe may not see a data cache
//   manx_map_flash                    only if a boot ROM may hide flash
constexpr std::string_view openocd_script = R"tcl(
proc manx_register {name} { lindex [get_reg [list $name]] 1 }

proc manx_is_halted {} {
  set core [target current]
  $core arp_poll
  if {[$core curstate] eq "running"} { manx_halt_if_locked_up }
  expr {[$core curstate] eq "halted"}
}

proc manx_set_trap {} {}
proc manx_is_at_trap {pc} { return 0 }
proc manx_halt_if_locked_up {} {}
proc manx_flush_cache {address bytes} {}
proc manx_map_flash {} {}

proc manx_read {address width count} {
  manx_flush_cache $address [expr {$width / 8 * $count}]
  read_memory $address $width $count
}

proc manx_write {address width values} {
  set bytes [expr {$width / 8 * [llength $values]}]
  manx_flush_cache $address $bytes
  write_memory $address $width $values
  manx_flush_cache $address $bytes
}

proc manx_trap_calls {} {
  catch {arm semihosting disable}
  if {$::manx_uses_semihosting} { manx_set_trap }
}

proc manx_reset {how} {
  catch {rbp all}
  reset $how
  if {$how eq "init"} { manx_map_flash }
}

# For each: its bank's number and address, its offset and size, and the value of an erased byte.
proc manx_flash_sectors {} {
  set sectors {}
  for {set bank 0} {$bank < [llength [flash list]]} {incr bank} {
    if {[catch {flash info $bank sectors} text]} { continue }
    set about [lindex [flash list] $bank]
    set erased [expr {[regexp {^#[0-9]+ : (stm32lx|psoc|xmc4xxx)} $text] ? 0 : 255}]
    foreach line [split $text \n] {
      if {[regexp {# *[0-9]+: (0x[0-9a-f]+) \((0x[0-9a-f]+) } $line all offset size]} {
        lappend sectors $bank [dict get $about base] $offset $size $erased
      }
    }
  }
  return $sectors
}

proc manx_read_text {address} {
  set text {}
  while {[llength $text] < 4096 && [set byte [manx_read $address 8 1]] != 0} { lappend text $byte; incr address }
  return $text
}

# Serves the call that the core has halted on, and leaves it halted. Answers "running", "stopped",
# "waiting" (for input), "exit STATUS", or "served INPUT_BYTES_TAKEN OUTPUT_BYTE...".
proc manx_serve_call {input may_wait} {
  if {![manx_is_halted]} { return running }
  set pc [manx_register pc]
  if {[catch {manx_is_at_call $pc} is_call] || !$is_call} { return stopped }
  lassign [lmap name $::manx_call_registers { manx_register $name }] operation block
  lassign {0xffffffff 0 {}} result taken output
  switch -- [expr {$operation + 0}] {
    1 {
      lassign [manx_read $block 32 3] name mode size
      if {$size == 3 && [manx_read $name 8 3] eq "0x3a 0x74 0x74"} { set result [expr {$mode < 4 ? 1 : 2}] }
    }
    3 { set output [manx_read $block 8 1] }
    4 { set output [manx_read_text $block] }
    5 {
      lassign [manx_read $block 32 3] file address result
      set count [expr {$file != 2 ? 0 : $result < 4096 ? $result + 0 : 4096}]
      if {$count != 0} { set output [manx_read $address 8 $count] }
      set result [expr {$result - $count}]
    }
    6 {
      lassign [manx_read $block 32 3] file address result
      if {$file == 1 && $may_wait && [llength $input] == 0} { return waiting }
      set input [lrange $input 0 [expr {$result - 1}]]
      if {$file == 1} { set taken [llength $input] }
      if {$taken != 0} { manx_write $address 8 $input }
      set result [expr {$result - $taken}]
    }
    24 { return "exit [expr {$block != 0x20026}]" }
    32 { return "exit [lindex [manx_read $block 32 2] 1]" }
  }
  manx_return $pc $result
  return "served $taken $output"
}

# A core that is caught in a call is first put back where it made the call.
proc manx_stop {} {
  halt 2000
  manx_serve_call {} 0
  lmap name [manx_register_names] { manx_register $name }
}

# As manx_serve_call, and the core goes on. A trap that is the firmware's own goes on to its handler.
proc manx_serve {input may_wait} {
  set news [manx_serve_call $input $may_wait]
  if {$news eq "stopped" && $::manx_uses_semihosting && [manx_is_at_trap [manx_register pc]]} { set news "served 0" }
  if {[string match served* $news]} { resume }
  return $news
}
)tcl";

}  // namespace manx
