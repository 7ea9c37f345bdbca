# What the files of toolchains/ share. Each sets manx_toolchain to its own name, includes this, and then names
# its compilers, with MANX_CPU_FLAGS.
include("${CMAKE_CURRENT_LIST_DIR}/ManxBoard.cmake")
if(NOT MANX_CPU_FLAGS)
  message(FATAL_ERROR "The toolchain ${manx_toolchain} needs a board other than the PC. Add -DMANX_BOARD= and one "
                      "of: ${MANX_BOARDS}")
elseif(manx_toolchains AND NOT manx_toolchain IN_LIST manx_toolchains)
  message(FATAL_ERROR "The toolchain ${manx_toolchain} does not compile for the board '${MANX_BOARD}', whose "
                      "processor is ${MANX_ARCH}. In a fresh build folder, give --toolchain ${MANX_TOOLCHAIN_FILE}")
endif()

set(CMAKE_SYSTEM_NAME Generic)
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
list(APPEND CMAKE_TRY_COMPILE_PLATFORM_VARIABLES MANX_BOARD)
set(CMAKE_C_FLAGS_INIT "-ffunction-sections -fdata-sections")
set(CMAKE_CXX_FLAGS_INIT "-ffunction-sections -fdata-sections")
