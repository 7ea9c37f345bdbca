# manx.mk: Manx's target library, for a Makefile. docs/own-firmware.md is its manual.
#
# Set these, then include this file:
#   MANX_CXX         the C++ compiler, with the flags that choose the processor
#   MANX_ARCH        optional: the processor's folder in arch/, which MANX_CXX is otherwise asked for
#   MANX_BUILD       the folder for the objects
#   MANX_HOSTOPS     uart, semihosting, rtt or none; on the PC, stdio
#   MANX_BOARD_NAME  optional: how `manx run` launches the image
#   MANX_OWN_BOARDS  optional: your other boards, which a test's on= may name
#
# Compile tests with MANX_CFLAGS. Link MANX_OBJECTS ahead of all other objects, so that its fault handlers
# win over a vendor's weak ones, and add MANX_LDFLAGS. MANX_MAIN is an object with a main, if you have none.
# Put `manx link --` before the link command.
# A Unity suite also links MANX_UNITY_OBJECTS. To find leaks, add MANX_HEAP_OBJECTS and MANX_HEAP_LDFLAGS.
MANX_SOURCE_DIR := $(patsubst %/,%,$(dir $(lastword $(MAKEFILE_LIST))))
MANX_INCLUDE_DIR := $(if $(wildcard $(MANX_SOURCE_DIR)/../include/manx),$(MANX_SOURCE_DIR)/../include,$(MANX_SOURCE_DIR)/../../../include)

MANX_CXX ?= $(CXX)
MANX_BUILD ?= build/manx

manx_processors := $(patsubst $(MANX_SOURCE_DIR)/arch/%/arch.mk,%,$(sort $(wildcard $(MANX_SOURCE_DIR)/arch/*/arch.mk)))
manx_detected = $(patsubst MANX_ARCH_IS_%,%,$(filter MANX_ARCH_IS_%,$(shell $(MANX_CXX) -dM -E -x c++ /dev/null \
  $(manx_processors:%=-include $(MANX_SOURCE_DIR)/arch/%/detect.h))))
ifeq ($(MANX_ARCH),)
MANX_ARCH := $(manx_detected)
MANX_ARCH := $(or $(filter pc,$(MANX_ARCH)),$(MANX_ARCH), \
  $(error Manx has no port for the processor that '$(MANX_CXX)' compiles for. It has ports for: $(manx_processors)))
else ifeq ($(filter $(manx_processors),$(MANX_ARCH)),)
$(error Manx has no port for the processor '$(MANX_ARCH)'. Leave MANX_ARCH unset, or set it to one of: $(manx_processors))
endif

include $(MANX_SOURCE_DIR)/parts.mk $(MANX_SOURCE_DIR)/arch/$(strip $(MANX_ARCH))/arch.mk
MANX_HOSTOPS ?= $(firstword $(manx_back_ends))
manx_objects_of = $(patsubst %,$(MANX_BUILD)/%.o,$(basename $1))

MANX_CFLAGS = -I$(MANX_INCLUDE_DIR) $(manx_flags) -grecord-gcc-switches \
  $(call manx_note_silence,C,CC CFLAGS) $(call manx_note_silence,CXX,CXX CXXFLAGS)
MANX_LDFLAGS = -ffunction-sections -fdata-sections -Wl,--gc-sections \
  $(call manx_tests_in,$(filter %.a,$^) $(if $(filter -flto%,$(CFLAGS) $(CXXFLAGS)),$(manx_named_archives)))
MANX_OBJECTS := $(call manx_objects_of,$(manx_part_target) $(manx_part_processor) $(manx_part_fallbacks) \
  $(addprefix hostops/,$(filter-out none,$(MANX_HOSTOPS))))
MANX_MAIN := $(call manx_objects_of,$(manx_part_default_main))
MANX_UNITY_OBJECTS := $(call manx_objects_of,$(manx_part_unity))
MANX_HEAP_OBJECTS := $(call manx_objects_of,$(patsubst $(MANX_SOURCE_DIR)/%,%, \
  $(wildcard $(MANX_SOURCE_DIR)/$(manx_part_heap)/*.cpp)))
MANX_HEAP_LDFLAGS = $(foreach function,$(shell cat $(MANX_SOURCE_DIR)/heap/wrapped.txt),-Xlinker --wrap=$(function))
MANX_FILES := $(wildcard $(MANX_INCLUDE_DIR)/manx/*.h $(MANX_INCLUDE_DIR)/manx/*/*.h \
  $(addprefix $(MANX_SOURCE_DIR)/,*/*.?pp arch/*/*.?pp arch/*/*/*.?pp))

# <manx/mock.h> needs warnings, and no macro shows that they are off. These variables may hold MANX_CFLAGS itself, so
# they are read unexpanded, and so are those that they name, three deep.
manx_note_silence = $(if $(filter -w --no-warnings,$(call manx_words_of,$(call manx_and_named,$(call \
  manx_and_named,$(call manx_and_named,CPPFLAGS $2))))),-DMANX_NO_$1_WARNINGS)
manx_words_of = $(foreach manx_name,$1,$(value $(manx_name)))
manx_and_named = $(sort $1 $(patsubst $$(%),%,$(filter $$(%),$(call manx_words_of,$1))))

# To compile a file again, `manx link` needs the options of the preprocessor, which GCC does not record.
export MANX_USER_CFLAGS = $(CC) $(CPPFLAGS) $(CFLAGS)
export MANX_USER_CXXFLAGS = $(call manx_with_specs,$(CXX) $(CPPFLAGS) $(CXXFLAGS))
# A project that is all C may name its C library only in MANX_CXX, and Manx's own objects need its headers.
manx_with_specs = $1 $(if $(findstring -specs,$1),,$(filter -specs=% --specs=%,$(MANX_CXX)))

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

$(MANX_HEAP_OBJECTS): MANX_CFLAGS += $(manx_heap_flags)
$(call manx_objects_of,$(manx_sources_with_unwind_tables)): MANX_CFLAGS += -funwind-tables

# The processor's own sources would give no clear error with a compiler for another.
$(call manx_objects_of,$(manx_part_processor)): manx_check = \
  @$(if $(filter $(MANX_ARCH),$(manx_detected)),,$(error MANX_ARCH is $(MANX_ARCH), and '$(MANX_CXX)' compiles \
  for another processor. Give MANX_CXX the flags that choose the processor))

# An object is made from one file, or from all of a folder as one unit. None becomes the default goal.
manx_default_goal := $(.DEFAULT_GOAL)
$(MANX_BUILD)/core.o: $(firstword $(MAKEFILE_LIST))
$(MANX_OBJECTS) $(MANX_MAIN) $(MANX_UNITY_OBJECTS) $(MANX_HEAP_OBJECTS) $(MANX_COVERAGE_OBJECTS): \
    $(MANX_BUILD)/%.o: $(MANX_FILES)
	$(manx_check)
	@mkdir -p $(@D)
	@printf '\043include "%s"\n' $(abspath $(sort $(wildcard $(addprefix $(MANX_SOURCE_DIR)/$*,.cpp /*.cpp)))) >$@.cpp
	$(MANX_CXX) $(MANX_CFLAGS) -std=gnu++$(manx_cxx_standard) $(manx_cxx_flags) \
	  $(if $(MANX_BOARD_NAME),'-DMANX_BOARD_NAME="$(MANX_BOARD_NAME)"') -c $@.cpp -o $@
.DEFAULT_GOAL := $(manx_default_goal)
