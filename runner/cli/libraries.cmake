# For the prompt of --step. They are linked statically, so that other runs do not pay to load them.
foreach(library edit tinfo bsd md)
  find_library(MANX_LIBRARY_${library} NAMES lib${library}.a ${library} REQUIRED)
  target_link_libraries(manx_runner PUBLIC "${MANX_LIBRARY_${library}}")
endforeach()
