# Lists the project's images in manx_images.txt, for `manx test` and `manx run`. runner/project/image_list.cpp reads it.
#
# A build folder keeps the files of targets that are gone, so only this list says what is to be run.
include_guard(GLOBAL)
file(REMOVE "${CMAKE_BINARY_DIR}/manx_images.txt")

# By those that were listed before, `manx run` tells an image that is left over from one that is built by other means.
function(_manx_retire_image_list list earlier)
  if(NOT EXISTS "${list}")
    return()
  endif()
  file(STRINGS "${list}" paths REGEX "^image " ENCODING UTF-8)
  string(REPLACE "image ${CMAKE_BINARY_DIR}/" "" paths "${paths}")
  if(EXISTS "${earlier}")
    file(STRINGS "${earlier}" older ENCODING UTF-8)
    list(APPEND paths ${older})
  endif()
  list(REMOVE_DUPLICATES paths)
  list(JOIN paths "\n" lines)
  file(WRITE "${earlier}" "${lines}\n")
  file(REMOVE "${list}")
endfunction()
_manx_retire_image_list("${CMAKE_BINARY_DIR}/.manx_last_images.txt"
                        "${CMAKE_BINARY_DIR}/.manx_earlier_images.txt")

# It reads the caller's arg_ variables.
function(_manx_list_image name)
  if(NOT TARGET manx_images)
    # It also builds an image that is left out of `all`.
    add_custom_target(manx_images)
    # ManxAdopt.cmake adds its images in the round after that of _manx_at_very_end.
    _manx_at_end(_manx_at_very_end "_manx_write_image_list manx_images.txt")
  endif()
  add_dependencies(manx_images ${name})
  if(arg_LIST)
    cmake_path(ABSOLUTE_PATH arg_LIST NORMALIZE)
  endif()
  list(TRANSFORM arg_STORIES PREPEND "${CMAKE_CURRENT_SOURCE_DIR}/" REGEX "^[^/]")
  set(folder "${CMAKE_CURRENT_BINARY_DIR}")
  if(arg_ADOPTED_FROM)
    set(folder "${arg_ADOPTED_FROM}")
  endif()
  set_property(GLOBAL APPEND_STRING PROPERTY MANX_IMAGE_LIST "\
image $<TARGET_FILE:${name}>
folder ${folder}
list ${arg_LIST}
stories ${arg_STORIES}
arguments ${arg_ARGS}
")
endfunction()

function(_manx_write_image_list file)
  get_property(images GLOBAL PROPERTY MANX_IMAGE_LIST)
  foreach(property BOARD ADOPTED_ALL NOT_ADOPTED OTHER_TESTS ASKS_FOR_COVERAGE)
    get_property(its_${property} GLOBAL PROPERTY MANX_${property})
  endforeach()
  get_property(has_several_configurations GLOBAL PROPERTY GENERATOR_IS_MULTI_CONFIG)
  set(configuration "")
  set(condition 1)
  if(has_several_configurations)
    list(GET CMAKE_CONFIGURATION_TYPES 0 configuration)
    set(condition "$<CONFIG:${configuration}>")
  endif()
  file(GENERATE OUTPUT "${CMAKE_BINARY_DIR}/${file}" CONTENT "\
build ${CMAKE_BINARY_DIR}
board ${its_BOARD}
tool ${CMAKE_MAKE_PROGRAM}
configuration ${configuration}
adopted_all $<BOOL:${its_ADOPTED_ALL}>
not_adopted ${its_NOT_ADOPTED}
other_tests ${its_OTHER_TESTS}
asks_for_coverage $<BOOL:${its_ASKS_FOR_COVERAGE}>
counts_every_image $<BOOL:${MANX_COUNT_EVERY_IMAGE}>
${images}" CONDITION ${condition})
  file(GENERATE OUTPUT "${CMAKE_BINARY_DIR}/.manx_last_images.txt" CONTENT "${images}" CONDITION ${condition})
endfunction()
