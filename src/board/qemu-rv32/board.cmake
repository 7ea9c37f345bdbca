set(MANX_ARCH riscv)
# In this edition of the specification the base has the CSR instructions, and the libraries' -march still matches.
# With -mno-div, a division by zero is a fault.
set(MANX_CPU_FLAGS -march=rv32imac -mabi=ilp32 -misa-spec=2.2 -mno-div)
set(MANX_GUARDS ON)
