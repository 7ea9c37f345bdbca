# Firmware that has its own start-up code, linker script, UART driver and scheduler, and no CMake.
#
#   make PREFIX=/where/manx/is/installed test     on the PC and under QEMU
#   make PLATFORM=m3 LAYOUT=at_etext              only build one image, with another script from link/
#   make clean; make COVERAGE=1 test              also write coverage to build/coverage
PREFIX ?= $(patsubst %/bin/manx,%,$(shell command -v manx))
PLATFORM ?= pc
LAYOUT ?= load_address
OPTIMIZE ?= -Os

ifeq ($(wildcard $(PREFIX)/share/manx/src/manx.mk),)
$(error Manx is not installed in '$(PREFIX)'. Put manx on PATH, or add PREFIX=DIR)
endif

BUILD = build/$(PLATFORM)
SOURCES = queue/queue.c test/queue_test.c
CFLAGS = $(CPU) $(OPTIMIZE) -std=c11 -Wall -Wextra -Iqueue -Ifirmware -MMD $(MANX_CFLAGS)

ifeq ($(PLATFORM),pc)
MANX_ARCH = pc
IMAGE = $(BUILD)/tests
MAIN = $(MANX_MAIN)
else
MANX_ARCH = cortex_m
MANX_HOSTOPS = none
MANX_BOARD_NAME = qemu-m3
CC = arm-none-eabi-gcc
CXX = arm-none-eabi-g++
CPU = -mcpu=cortex-m3 -mthumb
IMAGE = $(BUILD)/tests.elf
SOURCES += $(filter-out firmware/start.c,$(wildcard firmware/*.c)) $(wildcard test/firmware_*.c)
MAIN = $(BUILD)/start_$(LAYOUT).o
SCRIPT = link/$(LAYOUT).ld
LDFLAGS = --specs=nano.specs --specs=nosys.specs -nostartfiles -T$(SCRIPT)
endif

MANX_CXX = $(CXX) $(CPU) $(OPTIMIZE)
MANX_BUILD = $(BUILD)/manx
include $(PREFIX)/share/manx/src/manx.mk

OBJECTS = $(MANX_OBJECTS) $(MAIN) $(SOURCES:%.c=$(BUILD)/%.o)

ifdef COVERAGE
$(BUILD)/queue/%.o: CFLAGS += $(MANX_COVERAGE_CFLAGS)
OBJECTS += $(MANX_COVERAGE_OBJECTS)
LDFLAGS += $(MANX_COVERAGE_LDFLAGS)
endif

# Always linked, since LAYOUT may have changed.
$(IMAGE): $(OBJECTS)
	$(PREFIX)/bin/manx link -- $(CC) $(CPU) $(OBJECTS) $(LDFLAGS) $(MANX_LDFLAGS) -o $@

$(BUILD)/%.o: %.c
	@mkdir -p $(@D)
	$(CC) $(CFLAGS) -c $< -o $@

$(BUILD)/start_$(LAYOUT).o: firmware/start.c
	@mkdir -p $(@D)
	$(CC) $(CFLAGS) -DDATA_IN_FLASH=$(if $(filter load_address,$(LAYOUT)),_sidata,_etext) -c $< -o $@

test:
	$(MAKE) PLATFORM=pc
	$(MAKE) PLATFORM=m3
	$(PREFIX)/bin/manx run build/pc/tests build/m3/tests.elf $(if $(COVERAGE),--coverage build/coverage)

clean:
	rm -rf build

.PHONY: $(IMAGE) test clean
-include $(OBJECTS:.o=.d)
