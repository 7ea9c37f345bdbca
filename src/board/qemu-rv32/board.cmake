set(MANX_ARCH riscv)
# In this edition of the specification the base has the CSR instructions, and the libraries' -march still matches.
set(MANX_CPU_FLAGS -march=rv32imac -mabi=ilp32 -misa-spec=2.2)
set(MANX_GUARDS ON)
