# What ctest runs to learn the tests of an image. runner/cli/ctest.hpp is the other half.
cmake_policy(VERSION 3.21)

function(_manx_discover_tests target runner image folder arguments needs_tests)
  execute_process(COMMAND "${runner}" list "${image}" ${arguments} --for-ctest WORKING_DIRECTORY "${folder}"
                  OUTPUT_VARIABLE calls RESULT_VARIABLE status ERROR_QUIET)
  if(status EQUAL 0 AND (NOT calls STREQUAL "" OR NOT needs_tests))
    cmake_language(EVAL CODE "${calls}")
    return()
  endif()

  # One test stands for the image, and fails with the runner's own account of what is wrong.
  if(NOT EXISTS "${image}")
    set(name ${target}_NOT_BUILT)
  elseif(status EQUAL 0)
    set(name ${target}_HAS_NO_TESTS)
  else()
    set(name ${target}_NOT_LISTED)
  endif()
  add_test(${name} "${runner}" run "${image}" ${arguments})
  set_tests_properties(${name} PROPERTIES FAIL_REGULAR_EXPRESSION ".")
endfunction()

# `manx list --for-ctest` prints calls of this. It reads the variables of the function above.
function(_manx_add_ctest test place labels lock)
  set(name "${test}")
  if(test STREQUAL "(limits)")
    set(name ${target}_LIMITS)
  endif()
  get_property(is_taken GLOBAL PROPERTY "manx ${name}" SET)
  if(is_taken OR name STREQUAL "PROPERTIES")
    set(name "${target}/${test}")
  endif()
  set_property(GLOBAL PROPERTY "manx ${name}" ON)

  add_test("${name}" "${runner}" run "${image}" ${arguments} "--ctest-test=${test}")
  # ctest searches all its tests once for each property, so none is set in vain.
  set_tests_properties("${name}" PROPERTIES SKIP_RETURN_CODE 77 DEF_SOURCE_LINE "${place}")
  if(NOT labels STREQUAL "")
    set_tests_properties("${name}" PROPERTIES LABELS "${labels}")
  endif()
  # It runs other tests again, which may not be able to run beside themselves.
  if(test STREQUAL "(limits)")
    set_tests_properties("${name}" PROPERTIES RUN_SERIAL ON)
  endif()
  if(NOT lock STREQUAL "")
    set_tests_properties("${name}" PROPERTIES RESOURCE_LOCK "${lock}")
  endif()
endfunction()
