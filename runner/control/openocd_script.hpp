// openocd_script.hpp: the Tcl that the runner defines in OpenOCD.
//
// OpenOCD's own semihosting gives firmware the host's files and shell, freezes while a read waits, and
// serves ten calls a second. This serves only the console, and takes one Tcl round trip for a whole call.
#pragma once
#include <string_view>

namespace manx {

// It expects manx_is_arm7 and manx_traps_svc to be set.
constexpr std::string_view openocd_script = R"tcl(
proc manx_register {name} { lindex [get_reg [list $name]] 1 }

proc manx_is_halted {} {
  set core [target current]
  $core arp_poll
  expr {[$core curstate] eq "halted"}
}

# r0 to r15, and on Cortex-M the process stack pointer.
proc manx_registers {} {
  set names {r0 r1 r2 r3 r4 r5 r6 r7 r8 r9 r10 r11 r12 sp lr pc psp}
  if {$::manx_is_arm7} {
    set mode [expr {[manx_register cpsr] & 15}]
    set bank [lindex {usr fiq irq svc - - - abt - - - und - - - usr} $mode]
    set names [lreplace $names 13 end sp_$bank lr_$bank pc]
  }
  lmap name $names { manx_register $name }
}

# An ARM7 has no halting instruction, so a breakpoint waits at its SVC vector.
proc manx_trap_calls {} {
  catch {arm semihosting disable}
  if {$::manx_traps_svc} { catch {rbp 8}; bp 8 4 hw }
}

proc manx_reset {} {
  catch {rbp all}
  reset init
}

proc manx_is_at_call {pc} {
  if {!$::manx_is_arm7} { return [expr {[read_memory $pc 16 1] == 0xbeab}] }
  if {$pc != 8} { return 0 }
  set after [manx_register lr_svc]
  if {[manx_register spsr_svc] & 0x20} { return [expr {[read_memory [expr {$after - 2}] 16 1] == 0xdfab}] }
  expr {([read_memory [expr {$after - 4}] 32 1] & 0xfffffff) == 0xf123456}
}

proc manx_return {pc result} {
  if {!$::manx_is_arm7} { return [set_reg [list r0 $result pc [expr {$pc + 2}]]] }
  set status [manx_register spsr_svc]
  set_reg [list r0 $result pc [manx_register lr_svc] cpsr $status]
  arm core_state [lindex {arm thumb} [expr {$status >> 5 & 1}]]
}

proc manx_read_text {address} {
  set text {}
  while {[llength $text] < 4096 && [set byte [read_memory $address 8 1]] != 0} { lappend text $byte; incr address }
  return $text
}

# Serves the call that the core has halted on, and leaves it halted. Answers "running", "stopped",
# "waiting" (for input), "exit STATUS", or "served INPUT_BYTES_TAKEN OUTPUT_BYTE...".
proc manx_serve_call {input may_wait} {
  if {![manx_is_halted]} { return running }
  set pc [manx_register pc]
  if {[catch {manx_is_at_call $pc} is_call] || !$is_call} { return stopped }
  set block [manx_register r1]
  lassign {0xffffffff 0 {}} result taken output
  switch -- [expr {[manx_register r0] + 0}] {
    1 {
      lassign [read_memory $block 32 3] name mode size
      if {$size == 3 && [read_memory $name 8 3] eq "0x3a 0x74 0x74"} { set result [expr {$mode < 4 ? 1 : 2}] }
    }
    3 { set output [read_memory $block 8 1] }
    4 { set output [manx_read_text $block] }
    5 {
      lassign [read_memory $block 32 3] file address result
      set count [expr {$file != 2 ? 0 : $result < 4096 ? $result + 0 : 4096}]
      if {$count != 0} { set output [read_memory $address 8 $count] }
      set result [expr {$result - $count}]
    }
    6 {
      lassign [read_memory $block 32 3] file address result
      if {$file == 1 && $may_wait && [llength $input] == 0} { return waiting }
      set input [lrange $input 0 [expr {$result - 1}]]
      if {$file == 1} { set taken [llength $input] }
      if {$taken != 0} { write_memory $address 8 $input }
      set result [expr {$result - $taken}]
    }
    24 { return "exit [expr {$block != 0x20026}]" }
    32 { return "exit [lindex [read_memory $block 32 2] 1]" }
  }
  manx_return $pc $result
  return "served $taken $output"
}

# A core that is caught in a call is first put back where it made the call.
proc manx_stop {} {
  halt 2000
  manx_serve_call {} 0
  manx_registers
}

# As manx_serve_call, and the core goes on. An SVC that is the firmware's own goes on to its handler.
proc manx_serve {input may_wait} {
  set news [manx_serve_call $input $may_wait]
  if {$news eq "stopped" && $::manx_traps_svc && [manx_register pc] == 8} { set news "served 0" }
  if {[string match served* $news]} { resume }
  return $news
}
)tcl";

}  // namespace manx
