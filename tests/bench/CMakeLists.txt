# The benchmark. `./dev bench` builds and runs it, and docs/performance.md gives the method.
add_library(bench_parts STATIC dialects.cpp footprint.cpp process.cpp projects.cpp workload.cpp)
target_link_libraries(bench_parts PUBLIC manx_runner)
target_compile_definitions(bench_parts PRIVATE
  SOURCE_DIR="${CMAKE_CURRENT_SOURCE_DIR}" WORK_DIR="${CMAKE_CURRENT_BINARY_DIR}/work" PREFIX="${MANX_TEST_PREFIX}")
target_compile_options(bench_parts PRIVATE -O1)

file(GLOB parts CONFIGURE_DEPENDS *_part.cpp)
add_executable(bench EXCLUDE_FROM_ALL boards.cpp chart.cpp goals.cpp main.cpp wide.cpp ${parts})
target_link_libraries(bench PRIVATE bench_parts)
target_compile_options(bench PRIVATE -O1)
target_compile_definitions(bench PRIVATE "JTAG_BOARD=\"$<TARGET_FILE:jtag_board>\"")
add_dependencies(bench jtag_board)

manx_compile_as_one(bench)
manx_compile_as_one(bench_parts)

target_link_libraries(footprint_test PRIVATE bench_parts)
target_link_libraries(unity_flash_test PRIVATE bench_parts)
target_link_libraries(adapters_test PRIVATE bench_parts)
