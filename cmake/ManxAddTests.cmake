# manx_add_tests(NAME SOURCES file... [LINK library...] [HOSTOPS back_end] [LIST file] [ARGS argument...] [OWN_MAIN]
#                [UNITY] [COVERAGE] [HEAP] [STORIES path...])
#
# Makes the image NAME, or NAME.elf in a cross build. docs/building.md describes the options.
include("${CMAKE_CURRENT_LIST_DIR}/ManxCTest.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/ManxFakes.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/ManxLinked.cmake")

function(manx_add_tests name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "COVERAGE;HEAP;OWN_MAIN;UNITY" "HOSTOPS;LIST" "SOURCES;LINK;ARGS;STORIES")
  if(arg_UNPARSED_ARGUMENTS OR NOT arg_SOURCES)
    message(FATAL_ERROR "manx_add_tests(${name} ${arg_UNPARSED_ARGUMENTS} ...): expected "
                        "SOURCES, and then any of LINK, HOSTOPS, LIST, STORIES, ARGS, COVERAGE, HEAP, OWN_MAIN and UNITY.")
  endif()
  if(arg_KEYWORDS_MISSING_VALUES MATCHES "HOSTOPS|LIST")
    message(FATAL_ERROR "manx_add_tests(${name}): ${CMAKE_MATCH_0} needs a value.")
  endif()
  if(arg_UNITY)
    include("${CMAKE_CURRENT_FUNCTION_LIST_DIR}/ManxUnity.cmake")
    _manx_add_unity_tests(${name})
  else()
    _manx_add_image(${name})
  endif()
endfunction()

# Makes the object libraries ${parts}_target and so on. An image may follow, whose flags they then take.
function(_manx_add_parts parts)
  set(image ${ARGN})
  add_subdirectory("${CMAKE_CURRENT_FUNCTION_LIST_DIR}/parts" "${CMAKE_CURRENT_BINARY_DIR}/${parts}_parts")
endfunction()

# Makes one image from the caller's arg_ variables. arg_PARTS may name more parts of parts/CMakeLists.txt.
function(_manx_add_image name)
  get_property(arch GLOBAL PROPERTY MANX_ARCH)
  set(parts manx)
  if(arch STREQUAL "own")
    set(parts ${name}_manx)
    _manx_add_parts(${parts} ${name})
  endif()
  if(NOT CMAKE_CXX_COMPILER_LOADED AND arg_SOURCES MATCHES "[^;]*\\.(cpp|cc|cxx)(;|$)")
    message(FATAL_ERROR "manx_add_tests(${name}): a source is C++, which CMake would pass over. Add CXX to "
                        "the languages of project().")
  endif()

  add_executable(${name} ${arg_SOURCES})
  foreach(part target ${arg_PARTS})
    _manx_link_part(${name} ${part})
  endforeach()
  _manx_link_hostops(${name})
  if(NOT arg_OWN_MAIN)
    _manx_link_part(${name} default_main)
  endif()
  if(NOT arch STREQUAL "pc")
    _manx_link_for_arm(${name})
  endif()
  target_link_libraries(${name} PRIVATE manx_headers ${arg_LINK})
  target_compile_options(${name} PRIVATE -g -ffunction-sections -fdata-sections)
  # Link-time optimisation makes its sections only now.
  target_link_options(${name} PRIVATE -g -ffunction-sections -fdata-sections -Wl,--gc-sections)
  if(arch STREQUAL "pc")
    # Symbols are then bound once, and not again after every fork.
    target_link_options(${name} PRIVATE -Wl,-z,now)
  elseif(NOT arch STREQUAL "own")
    # The user's own options may still follow.
    cmake_language(EVAL CODE "cmake_language(DEFER CALL _manx_link_for_board ${name} [[${arg_OWN_MAIN}]])")
  endif()
  if(arg_HEAP)
    _manx_link_part(${name} heap)
    # src/manx.mk has the same list.
    foreach(function malloc calloc realloc free aligned_alloc strdup strndup getline getdelim __getdelim)
      target_link_options(${name} PRIVATE -Wl,--wrap=${function})
    endforeach()
  endif()
  if(arg_COVERAGE)
    include("${CMAKE_CURRENT_FUNCTION_LIST_DIR}/ManxCoverage.cmake")
    _manx_add_coverage(${name})
  endif()
  _manx_check_link(${name})
  _manx_add_to_ctest(${name})
endfunction()

# Linked objects follow the image's own, and have no say in which language links it.
function(_manx_link_part name part)
  target_link_libraries(${name} PRIVATE $<TARGET_OBJECTS:${parts}_${part}>)
  add_dependencies(${name} ${parts}_${part})
endfunction()

function(_manx_link_hostops name)
  if(NOT "${arg_HOSTOPS}" MATCHES "^(|uart|semihosting|none)$" AND NOT "${arch} ${arg_HOSTOPS}" STREQUAL "pc stdio")
    message(FATAL_ERROR "manx_add_tests(${name}): HOSTOPS is '${arg_HOSTOPS}'. Use uart, semihosting or none.")
  elseif(arg_HOSTOPS STREQUAL "none")
    return()
  elseif(arch STREQUAL "pc")
    # The PC has one back end, so one CMakeLists.txt can name an ARM back end and still build there.
    set(arg_HOSTOPS stdio)
  elseif(NOT arg_HOSTOPS)
    set(arg_HOSTOPS uart)
  endif()
  _manx_link_part(${name} hostops_${arg_HOSTOPS})
endfunction()

# Of two weak definitions the linker takes the first. Manx's fault handlers must win over a vendor's, so they
# go among the options, ahead of every object. Its system calls must lose, so they follow the user's objects.
function(_manx_link_for_arm name)
  set(handlers $<TARGET_OBJECTS:${parts}_processor>)
  target_link_options(${name} PRIVATE ${handlers})
  set_property(TARGET ${name} APPEND PROPERTY LINK_DEPENDS ${handlers})
  add_dependencies(${name} ${parts}_processor)
  _manx_link_part(${name} fallbacks)
  if(NOT name MATCHES "\\.elf$")
    set_target_properties(${name} PROPERTIES SUFFIX ".elf")
  endif()
endfunction()

function(_manx_link_for_board name has_own_main)
  _manx_options_of(${name} COMPILE compile_options)
  _manx_options_of(${name} LINK link_options)

  # Firmware that has its own main and linker script has its own start-up code too.
  if(NOT (has_own_main AND link_options MATCHES "[; ,:](-T|--script)"))
    get_property(chip GLOBAL PROPERTY MANX_CHIP_DIR)
    get_property(sources GLOBAL PROPERTY MANX_SOURCE_DIR)
    set(scripts "${chip}/memory.ld" "${sources}/board/common/sections.ld")
    set_property(TARGET ${name} APPEND PROPERTY LINK_DEPENDS ${scripts})
    list(TRANSFORM scripts PREPEND "-T")
    target_link_options(${name} BEFORE PRIVATE -nostartfiles ${scripts})
    set(parts manx)
    _manx_link_part(${name} board)
  endif()

  # GCC refuses to read one specs file twice.
  if(NOT compile_options MATCHES "specs=nano")
    target_compile_options(${name} PRIVATE --specs=nano.specs)
  endif()
  if(NOT link_options MATCHES "specs=nano")
    target_link_options(${name} PRIVATE --specs=nano.specs)
  endif()

  # Nano's own libstdc++ cannot throw. The full one costs nothing until the tests use it.
  if(NOT CMAKE_CXX_FLAGS MATCHES "-fno-exceptions")
    target_link_libraries(${name} PRIVATE $<$<LINK_LANGUAGE:CXX>:-l:libstdc++.a>)
  endif()
endfunction()
