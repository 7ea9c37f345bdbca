# The target library. It is built in the user's project, with the user's compiler and flags.
include("${CMAKE_CURRENT_LIST_DIR}/ManxBoard.cmake")

if(MANX_ARCH STREQUAL "pc" AND CMAKE_SYSTEM_NAME STREQUAL "Generic")
  message(FATAL_ERROR "A cross build needs a board. Add -DMANX_BOARD= and one of: ${MANX_BOARDS}")
elseif(NOT MANX_ARCH STREQUAL "pc" AND NOT CMAKE_CROSSCOMPILING)
  message(FATAL_ERROR "MANX_BOARD=${MANX_BOARD} needs a cross compiler. In a fresh build folder, add "
                      "--toolchain ${CMAKE_CURRENT_LIST_DIR}/toolchains/arm-none-eabi.cmake")
endif()

get_property(manx_languages GLOBAL PROPERTY ENABLED_LANGUAGES)
if(NOT "CXX" IN_LIST manx_languages)
  enable_language(CXX)
  # A project that is all C sets only the C flags.
  set(manx_user_flags "${CMAKE_C_FLAGS}")
  separate_arguments(manx_user_flags)
  list(FILTER manx_user_flags INCLUDE REGEX "^-(m|O|g|f(no-)?(sanitize|lto|short-enums))")
endif()

add_library(manx_headers INTERFACE IMPORTED GLOBAL)
add_library(Manx::headers ALIAS manx_headers)
target_include_directories(manx_headers INTERFACE "${MANX_INCLUDE_DIR}")

# Objects, not an archive: a weak handler or system call is then certain to be linked. What an image
# does not use is dropped by section collection.
function(manx_add_part name)
  add_library(${name} OBJECT EXCLUDE_FROM_ALL ${ARGN})
  target_include_directories(${name} PRIVATE "${MANX_INCLUDE_DIR}" "${MANX_CHIP_DIR}")
  target_compile_options(${name} PRIVATE ${manx_user_flags} -g -ffunction-sections -fdata-sections
                                         -fno-exceptions -fno-rtti -fno-threadsafe-statics)
  set_target_properties(${name} PROPERTIES CXX_STANDARD 17 CXX_EXTENSIONS ON UNITY_BUILD OFF)
endfunction()

file(GLOB manx_sources "${MANX_SOURCE_DIR}/core/*.cpp" "${MANX_SOURCE_DIR}/arch/${MANX_ARCH}/*.cpp")
if(MANX_ARCH STREQUAL "pc")
  set(manx_back_ends stdio)
else()
  set(manx_back_ends uart semihosting)
  file(GLOB manx_chip_sources "${MANX_CHIP_DIR}/*.cpp" "${MANX_CHIP_DIR}/*.c")
  list(APPEND manx_sources ${manx_chip_sources} "${MANX_SOURCE_DIR}/arch/arm/runtime.cpp"
       "${MANX_SOURCE_DIR}/board/common/start.cpp" "${MANX_SOURCE_DIR}/board/common/system_calls.cpp")
  if(MANX_ARCH STREQUAL "cortex_m")
    list(APPEND manx_sources "${MANX_SOURCE_DIR}/board/common/cortex_m_vectors.cpp")
  endif()
  set(manx_scripts "${MANX_CHIP_DIR}/memory.ld" "${MANX_SOURCE_DIR}/board/common/sections.ld")
endif()

manx_add_part(manx_target ${manx_sources})
target_compile_definitions(manx_target PRIVATE "MANX_BOARD_NAME=\"${MANX_BOARD}\"")
manx_add_part(manx_default_main "${MANX_SOURCE_DIR}/board/common/main.cpp")
foreach(manx_back_end IN LISTS manx_back_ends)
  manx_add_part(manx_hostops_${manx_back_end} "${MANX_SOURCE_DIR}/hostops/${manx_back_end}.cpp")
endforeach()

# manx_add_tests reads these from any folder of the project.
set_target_properties(manx_target PROPERTIES MANX_ARCH "${MANX_ARCH}" MANX_BACK_ENDS "${manx_back_ends}"
                                             MANX_LINKER_SCRIPTS "${manx_scripts}")
