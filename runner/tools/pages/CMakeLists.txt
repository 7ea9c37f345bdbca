find_file(MANX_CHART_LIBRARY javascript/chart.js/chart.min.js PATHS /usr/share /usr/local/share)
if(NOT MANX_CHART_LIBRARY)
  message(STATUS "Leaving out the tools that write pages: Chart.js 3 was not found")
  return()
endif()
add_compile_definitions(MANX_CHART_LIBRARY="${MANX_CHART_LIBRARY}")

manx_add_tool_library(pages PACKAGES libgvc)
# A tool that draws no diagram then need not load Graphviz.
set_source_files_properties(diagram.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
