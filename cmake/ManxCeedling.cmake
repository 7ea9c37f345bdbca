# manx_add_ceedling(NAME project.yml [MIXINS name...] [RELEASE version] [HOSTOPS back_end] [ARGS argument...]
#                   [COVERAGE] [HEAP])
#
# Makes an image NAME_stem of each test file. docs/ceedling.md is the manual. `manx ceedling` does the planning, and
# writes a script of the calls below. Whatever it read makes CMake run again when it changes.
include_guard(GLOBAL)

function(manx_add_ceedling name project)
  cmake_parse_arguments(PARSE_ARGV 2 arg "COVERAGE;HEAP" "HOSTOPS;RELEASE" "MIXINS;ARGS")
  if(arg_UNPARSED_ARGUMENTS OR arg_KEYWORDS_MISSING_VALUES MATCHES "HOSTOPS|RELEASE")
    message(FATAL_ERROR "manx_add_ceedling(${name} ...): expected the project's file, and then any of MIXINS, "
                        "RELEASE, HOSTOPS and ARGS with their values, COVERAGE and HEAP.")
  endif()
  if(NOT CMAKE_C_COMPILER_LOADED)
    message(FATAL_ERROR "manx_add_ceedling(${name}): add C to the languages of project().")
  endif()
  include("${CMAKE_CURRENT_FUNCTION_LIST_DIR}/ManxUnity.cmake")
  get_target_property(manx_include manx_headers INTERFACE_INCLUDE_DIRECTORIES)
  set(folder "${CMAKE_CURRENT_BINARY_DIR}/${name}_ceedling")
  _manx_plan_ceedling()

  add_custom_target(${name})
  set(start_up)
  get_property(arch GLOBAL PROPERTY MANX_ARCH)
  if(arch STREQUAL "pc")
    add_library(${name}_start_up OBJECT EXCLUDE_FROM_ALL "${folder}/start_up.c")
    target_compile_options(${name}_start_up PRIVATE -w)
    set_property(TARGET ${name}_start_up PROPERTY MANX_NO_COVERAGE ON)
    set(start_up $<TARGET_OBJECTS:${name}_start_up>)
  endif()
  include("${folder}/plan.cmake")
endfunction()

function(_manx_plan_ceedling)
  get_target_property(runner Manx::manx IMPORTED_LOCATION)
  if(NOT EXISTS "${runner}")
    message(FATAL_ERROR "manx_add_ceedling(${name}) needs Manx's tools before the build starts. Install them, and "
                        "put manx on the PATH or name it in MANX_RUNNER.")
  endif()
  string(TOUPPER "${CMAKE_BUILD_TYPE}" build_type)
  separate_arguments(flags UNIX_COMMAND "${CMAKE_C_COMPILER_ARG1} ${CMAKE_C_FLAGS} ${CMAKE_C_FLAGS_${build_type}}")
  if(CMAKE_C_COMPILER_TARGET)
    list(APPEND flags --target=${CMAKE_C_COMPILER_TARGET})
  endif()
  foreach(property COMPILE_OPTIONS COMPILE_DEFINITIONS INCLUDE_DIRECTORIES)
    get_directory_property(${property} ${property})
    list(FILTER ${property} EXCLUDE REGEX "[<>]")
  endforeach()
  list(TRANSFORM COMPILE_DEFINITIONS PREPEND -D)
  list(TRANSFORM INCLUDE_DIRECTORIES PREPEND -I)
  list(TRANSFORM arg_MIXINS PREPEND --mixin=)
  list(TRANSFORM arg_RELEASE PREPEND --release=)
  get_property(sources GLOBAL PROPERTY MANX_SOURCE_DIR)
  execute_process(
    COMMAND "${runner}" ceedling "${project}" --out "${folder}" ${arg_MIXINS} ${arg_RELEASE}
            --compiler "${CMAKE_C_COMPILER}" --manx-headers "${manx_include}" --manx-sources "${sources}"
            -- ${flags} ${COMPILE_OPTIONS} ${COMPILE_DEFINITIONS} ${INCLUDE_DIRECTORIES}
    WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
    RESULT_VARIABLE status OUTPUT_VARIABLE summary OUTPUT_STRIP_TRAILING_WHITESPACE)
  if(NOT status EQUAL 0)
    message(FATAL_ERROR "manx_add_ceedling(${name}): cannot build ${project}, for the reason above.")
  endif()
  message(STATUS "${name}: ${summary}")
endfunction()

function(_manx_watch)
  # A folder changes when it gains or loses a file, which the build's own folder does all the time.
  foreach(own "${CMAKE_BINARY_DIR}" "${CMAKE_CURRENT_BINARY_DIR}")
    if(own IN_LIST ARGN)
      list(REMOVE_ITEM ARGN "${own}")
      file(GLOB unused CONFIGURE_DEPENDS "${own}/*.[ch]" "${own}/*.yml")
    endif()
  endforeach()
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${ARGN})
endfunction()

# No build tool watches the environment. `manx test` compares this list with it first, and so does each build.
function(_manx_watch_variables)
  # As CMake was given them, since it sets CC itself, and a CMakeLists.txt may set others.
  file(READ /proc/self/environ given HEX)
  string(REGEX REPLACE "(..)" " \\1" given "00${given}")
  string(REPLACE " 00" "," given "${given}")
  string(REPLACE " " "" given "${given}")
  foreach(variable IN LISTS ARGN)
    set(line "${variable}")
    string(HEX "${variable}=" start)
    if(given MATCHES ",${start}([0-9a-f]*)")
      string(APPEND line "=${CMAKE_MATCH_1}")
    endif()
    set_property(GLOBAL APPEND_STRING PROPERTY MANX_WATCHED_VARIABLES "${line}\n")
  endforeach()
  get_property(lines GLOBAL PROPERTY MANX_WATCHED_VARIABLES)
  set(list "${CMAKE_BINARY_DIR}/CMakeFiles/manx_variables.txt")
  file(WRITE "${list}" "${lines}")
  add_custom_target(${name}_environment
    COMMAND "${CMAKE_COMMAND}" "-DLIST=${list}" "-DPLAN=${folder}/plan.cmake"
            -P "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/ManxCheckVariables.cmake"
    COMMENT "Checking the environment of ${name}" VERBATIM)
endfunction()

function(_manx_add_ceedling_object object source flags role)
  set(target ${name}_${object})
  add_library(${target} OBJECT EXCLUDE_FROM_ALL "${source}")
  target_include_directories(${target} BEFORE PRIVATE "${manx_include}/manx/compat")
  target_link_libraries(${target} PRIVATE manx_headers)
  target_compile_options(${target} PRIVATE "@${flags}" -g -ffunction-sections -fdata-sections -fno-lto)
  set_target_properties(${target} PROPERTIES UNITY_BUILD OFF)
  if(role STREQUAL "support")
    _manx_at_end(_manx_build_through_collect ${target})
    _manx_at_very_end(_manx_keep_refusals ${target})
  endif()
  if(NOT role STREQUAL "module")
    set_property(TARGET ${target} PROPERTY MANX_NO_COVERAGE ON)
  endif()
endfunction()

function(_manx_add_ceedling_program stem source flags link_flags)
  cmake_parse_arguments(PARSE_ARGV 4 linked "" "" "OBJECTS;FILES")
  list(TRANSFORM linked_OBJECTS REPLACE ".+" "$<TARGET_OBJECTS:${name}_\\0>")
  set(target ${name}_${stem})
  set(arg_UNITY ON)
  # Only a word that starts with a dash stays as it is, and goes after the objects.
  set(arg_LINK "-g \"@${link_flags}\"")
  _manx_add_unity_program(${target} tests "${source}" ${linked_OBJECTS} ${start_up})
  target_compile_options(${target} BEFORE PRIVATE "@${flags}")
  # The image may have more sources, and this file may be a module of another program.
  set_property(SOURCE "${source}" APPEND PROPERTY COMPILE_OPTIONS
               "$<$<STREQUAL:$<TARGET_PROPERTY:NAME>,${target}>:-include${manx_include}/manx/detail/ceedling_test.h>")
  set_property(TARGET ${target} APPEND PROPERTY LINK_DEPENDS ${linked_FILES})
  add_dependencies(${target} ${name}_environment)
  add_dependencies(${name} ${target})
endfunction()
