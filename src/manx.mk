# manx.mk: Manx's target library, for a Makefile. docs/own-firmware.md is its manual.
#
# Set these, then include this file:
#   MANX_ARCH        cortex_m, arm7 or pc
#   MANX_CXX         the C++ compiler, with the flags that choose the processor
#   MANX_BUILD       the folder for the objects
#   MANX_HOSTOPS     uart, semihosting or none; on the PC, stdio
#   MANX_BOARD_NAME  optional: how `manx run` launches the image
#   MANX_OWN_BOARDS  optional: your other boards, which a test's on= may name
#
# Compile tests with MANX_CFLAGS. Link MANX_OBJECTS ahead of all other objects, so that its fault handlers
# win over a vendor's weak ones, and add MANX_LDFLAGS. MANX_MAIN is an object with a main, if you have none.
# Put `manx link --` before the link command.
# A Unity suite also links MANX_UNITY_OBJECTS. To find leaks, add MANX_HEAP_OBJECTS and MANX_HEAP_LDFLAGS.
MANX_SOURCE_DIR := $(patsubst %/,%,$(dir $(lastword $(MAKEFILE_LIST))))
MANX_INCLUDE_DIR := $(if $(wildcard $(MANX_SOURCE_DIR)/../include/manx),$(MANX_SOURCE_DIR)/../include,$(MANX_SOURCE_DIR)/../../../include)

ifeq ($(filter cortex_m arm7 pc,$(MANX_ARCH)),)
$(error MANX_ARCH is '$(MANX_ARCH)'. Set it to cortex_m, arm7 or pc before you include manx.mk)
endif

MANX_CXX ?= $(CXX)
MANX_BUILD ?= build/manx
MANX_HOSTOPS ?= $(if $(filter pc,$(MANX_ARCH)),stdio,uart)

MANX_CFLAGS := -I$(MANX_INCLUDE_DIR) -g -grecord-gcc-switches -ffunction-sections -fdata-sections
MANX_LDFLAGS = -ffunction-sections -fdata-sections -Wl,--gc-sections \
  $(call manx_tests_in,$(filter %.a,$^) $(if $(filter -flto%,$(CFLAGS) $(CXXFLAGS)),$(manx_named_archives)))
MANX_OBJECTS := $(patsubst %,$(MANX_BUILD)/%.o,core features arch/$(MANX_ARCH) \
  $(if $(filter pc,$(MANX_ARCH)),arch/pc/registers,arch/arm/runtime) \
  $(addprefix hostops/,$(filter-out none,$(MANX_HOSTOPS))))
MANX_MAIN := $(MANX_BUILD)/board/common/main.o
MANX_UNITY_OBJECTS := $(MANX_BUILD)/compat.o
MANX_HEAP_OBJECTS := $(patsubst $(MANX_SOURCE_DIR)/%.cpp,$(MANX_BUILD)/%.o,$(wildcard $(MANX_SOURCE_DIR)/heap/*.cpp))
MANX_HEAP_LDFLAGS = $(foreach function,$(shell cat $(MANX_SOURCE_DIR)/heap/wrapped.txt),-Xlinker --wrap=$(function))
MANX_FILES := $(wildcard $(MANX_INCLUDE_DIR)/manx/*.h $(MANX_INCLUDE_DIR)/manx/*/*.h \
  $(addprefix $(MANX_SOURCE_DIR)/,*/*.?pp arch/*/*.?pp arch/*/*/*.?pp))

# To compile a file again, `manx link` needs the options of the preprocessor, which GCC does not record.
export MANX_USER_CFLAGS = $(CC) $(CPPFLAGS) $(CFLAGS)
export MANX_USER_CXXFLAGS = $(CXX) $(CPPFLAGS) $(CXXFLAGS)

# GCC's link-time optimisation hides the marks of <manx/detail/file_marks.h>. So, for a link without
# `manx link`, the linker is asked for each test that is in the index of a static library.
# <manx/detail/table.h> makes the names.
manx_tests_in = $(if $1,$(shell $$($(MANX_CXX) -print-prog-name=nm) --print-armap $1 2>/dev/null | \
  sed -nE 's/^(manx_([^ ]*_0dot_|0setup_|0teardown_)[^ ]*) in .*/-u \1/p'))
# These variables may hold MANX_LDFLAGS itself, so the loop hides it.
manx_named_archives = $(call manx_archives_in,$(foreach MANX_LDFLAGS,-,$(call LDFLAGS) $(call LDLIBS) $(call LIBS)))
manx_archives_in = $(wildcard $(filter %.a,$1) $(foreach folder,$(patsubst -L%,%,$(filter -L%,$1)), \
  $(patsubst -l%,$(folder)/lib%.a,$(filter -l%,$1))))

include $(MANX_SOURCE_DIR)/features/coverage/coverage.mk

# A PC image that is started by hand calls this runner, or else the one on PATH.
$(MANX_BUILD)/arch/pc.o: MANX_CFLAGS += '-DMANX_RUNNER="$(abspath $(MANX_INCLUDE_DIR)/../bin/manx)"'

manx_board_folders = $(notdir $(patsubst %/board.toml,%,$(wildcard */board.toml */*/board.toml */*/*/board.toml)))
$(MANX_BUILD)/core.o: MANX_CFLAGS += '-DMANX_OWN_BOARDS="$(MANX_OWN_BOARDS) $(manx_board_folders)"'

$(MANX_HEAP_OBJECTS): MANX_CFLAGS += -fno-lto
$(MANX_BUILD)/heap/operators.o: MANX_CFLAGS += -funwind-tables

# An object is made from one file, or from all of a folder as one unit. None becomes the default goal.
manx_default_goal := $(.DEFAULT_GOAL)
$(MANX_BUILD)/core.o: $(firstword $(MAKEFILE_LIST))
$(MANX_OBJECTS) $(MANX_MAIN) $(MANX_UNITY_OBJECTS) $(MANX_HEAP_OBJECTS) $(MANX_COVERAGE_OBJECTS): \
    $(MANX_BUILD)/%.o: $(MANX_FILES)
	@mkdir -p $(@D)
	@printf '\043include "%s"\n' $(abspath $(sort $(wildcard $(addprefix $(MANX_SOURCE_DIR)/$*,.cpp /*.cpp)))) >$@.cpp
	$(MANX_CXX) $(MANX_CFLAGS) -std=gnu++17 -fno-exceptions -fno-rtti -fno-threadsafe-statics \
	  $(if $(MANX_BOARD_NAME),'-DMANX_BOARD_NAME="$(MANX_BOARD_NAME)"') -c $@.cpp -o $@
.DEFAULT_GOAL := $(manx_default_goal)
