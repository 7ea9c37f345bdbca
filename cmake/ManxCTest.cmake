# Gives CTest the tests of an image. They are listed when ctest starts, so a build needs no board, and an edit
# of a test list needs no build.
function(_manx_add_to_ctest name)
  _manx_enable_testing()
  add_dependencies(${name} Manx::manx)

  set(needs_tests ON)
  if(arg_STORIES)
    set(needs_tests OFF)
    list(TRANSFORM arg_STORIES PREPEND "${CMAKE_CURRENT_SOURCE_DIR}/" REGEX "^[^/]")
    add_test(NAME ${name}_stories
      COMMAND Manx::manx story run ${arg_STORIES} --image $<TARGET_FILE:${name}> ${arg_ARGS})
    # It may need the one board.
    set_tests_properties(${name}_stories PROPERTIES RUN_SERIAL ON)
  endif()

  set(arguments ${arg_ARGS})
  if(arg_LIST)
    cmake_path(ABSOLUTE_PATH arg_LIST NORMALIZE)
    list(PREPEND arguments --list "${arg_LIST}")
  endif()
  set(stem "${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/${name}_ctest")
  file(GENERATE OUTPUT "${stem}$<LOWER_CASE:$<CONFIG>>_.cmake" CONTENT "\
include([==[${CMAKE_CURRENT_FUNCTION_LIST_DIR}/ManxDiscoverTests.cmake]==])
_manx_discover_tests([==[${name}]==] [==[$<TARGET_FILE:Manx::manx>]==] [==[$<TARGET_FILE:${name}>]==]
                     [==[${CMAKE_CURRENT_BINARY_DIR}]==] [==[${arguments}]==] ${needs_tests})
")

  get_property(has_several_configurations GLOBAL PROPERTY GENERATOR_IS_MULTI_CONFIG)
  if(has_several_configurations)
    list(GET CMAKE_CONFIGURATION_TYPES 0 first)
    set(configuration "\${CTEST_CONFIGURATION_TYPE}")
  else()
    set(first "${CMAKE_BUILD_TYPE}")
    set(configuration "${CMAKE_BUILD_TYPE}")
  endif()
  file(WRITE "${stem}.cmake" "\
string(TOLOWER \"${configuration}\" manx_configuration)
if(NOT manx_configuration)
  string(TOLOWER \"${first}\" manx_configuration)
endif()
set(manx_stem [==[${stem}]==])
include(\"\${manx_stem}\${manx_configuration}_.cmake\")
")
  set_property(DIRECTORY APPEND PROPERTY TEST_INCLUDE_FILES "${stem}.cmake")
endfunction()

# Without this, ctest would find nothing and still exit with 0. It must be called in each folder up to the top,
# and outside any function.
function(_manx_enable_testing)
  set(folder "${CMAKE_CURRENT_BINARY_DIR}")
  while(folder)
    cmake_language(DEFER DIRECTORY "${folder}" CALL enable_testing)
    get_directory_property(folder DIRECTORY "${folder}" PARENT_DIRECTORY)
  endwhile()
endfunction()
