# Records the checksums and true paths of an image's sources in it, so that reports quote only what was compiled.
function(_manx_stamp name)
  # The files may be too many for a command line. CMakeLists.txt shows where to look for files that generated
  # sources include.
  set(inputs "${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/${name}_inputs$<CONFIG>.txt")
  set(sources "$<TARGET_GENEX_EVAL:${name},$<TARGET_PROPERTY:${name},SOURCES>>")
  file(GENERATE OUTPUT "${inputs}" CONTENT
    "CMakeLists.txt\n$<JOIN:${sources},\n>\n$<JOIN:$<TARGET_OBJECTS:${name}>,\n>\n")
  get_target_property(folder ${name} SOURCE_DIR)
  set(stamp COMMAND Manx::manx stamp $<TARGET_FILE:${name}> --inputs "${inputs}" WORKING_DIRECTORY "${folder}" VERBATIM)
  # CMake adds a step to a target only in the folder that made it.
  if(folder STREQUAL CMAKE_CURRENT_SOURCE_DIR)
    add_custom_command(TARGET ${name} POST_BUILD ${stamp})
  else()
    add_custom_target(${name}_stamp ALL ${stamp})
    add_dependencies(${name}_stamp ${name})
  endif()
endfunction()
