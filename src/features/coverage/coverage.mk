# coverage.mk: coverage, for a Makefile. manx.mk includes it, and docs/coverage.md is its manual.
#
# Compile the code to be measured with MANX_COVERAGE_CFLAGS. Link MANX_COVERAGE_OBJECTS too, and add
# MANX_COVERAGE_LDFLAGS. cmake/ManxCoverage.cmake explains the flags.
MANX_COVERAGE_OBJECTS := $(MANX_BUILD)/features/coverage/use.o
MANX_COVERAGE_CFLAGS := -g -O0 -fno-lto --coverage '-fprofile-exclude-files=/include/manx/|/c[+][+]/[0-9]'
ifeq ($(MANX_ARCH),pc)
MANX_COVERAGE_CFLAGS += -fprofile-update=atomic --specs=$(MANX_SOURCE_DIR)/features/coverage/pc.specs
MANX_COVERAGE_LDFLAGS := --coverage
else
MANX_COVERAGE_CFLAGS += --specs=$(MANX_SOURCE_DIR)/features/coverage/bare_metal.specs
MANX_COVERAGE_LDFLAGS := -Wl,--sort-section=name,--defsym=__gcov_merge_add=0
endif
