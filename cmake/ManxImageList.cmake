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
    _manx_at_end(_manx_write_image_list manx_images.txt)
  endif()
  add_dependencies(manx_images ${name})
  if(arg_LIST)
    cmake_path(ABSOLUTE_PATH arg_LIST NORMALIZE)
  endif()
  list(TRANSFORM arg_STORIES PREPEND "${CMAKE_CURRENT_SOURCE_DIR}/" REGEX "^[^/]")
  set_property(GLOBAL APPEND_STRING PROPERTY MANX_IMAGE_LIST "\
image $<TARGET_FILE:${name}>
folder ${CMAKE_CURRENT_BINARY_DIR}
list ${arg_LIST}
stories ${arg_STORIES}
arguments ${arg_ARGS}
")
endfunction()

function(_manx_write_image_list file)
  get_property(images GLOBAL PROPERTY MANX_IMAGE_LIST)
  get_property(board GLOBAL PROPERTY MANX_BOARD)
  get_property(has_several_configurations GLOBAL PROPERTY GENERATOR_IS_MULTI_CONFIG)
  set(configuration "")
  set(condition 1)
  if(has_several_configurations)
    list(GET CMAKE_CONFIGURATION_TYPES 0 configuration)
    set(condition "$<CONFIG:${configuration}>")
  endif()
  file(GENERATE OUTPUT "${CMAKE_BINARY_DIR}/${file}" CONTENT "\
build ${CMAKE_BINARY_DIR}
board ${board}
tool ${CMAKE_MAKE_PROGRAM}
configuration ${configuration}
${images}" CONDITION ${condition})
  file(GENERATE OUTPUT "${CMAKE_BINARY_DIR}/.manx_last_images.txt" CONTENT "${images}" CONDITION ${condition})
endfunction()
