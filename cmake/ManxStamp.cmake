# Records the checksums and true paths of an image's sources in it, so that reports quote only what was compiled.
function(_manx_stamp name)
  # The files may be too many for a command line. CMakeLists.txt shows where to look for files that generated
  # sources include.
  set(inputs "${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/${name}_inputs$<CONFIG>.txt")
  set(sources "$<TARGET_GENEX_EVAL:${name},$<TARGET_PROPERTY:${name},SOURCES>>")
  file(GENERATE OUTPUT "${inputs}" CONTENT
    "CMakeLists.txt\n$<JOIN:${sources},\n>\n$<JOIN:$<TARGET_OBJECTS:${name}>,\n>\n")
  add_custom_command(TARGET ${name} POST_BUILD
    COMMAND Manx::manx stamp $<TARGET_FILE:${name}> --inputs "${inputs}"
    WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}" VERBATIM)
endfunction()
