# What find_package(GTest) finds for a board under `manx test`. The adapter links the real library into these.
foreach(manx_library gtest gtest_main gmock gmock_main)
  if(NOT TARGET GTest::${manx_library})
    add_library(GTest::${manx_library} INTERFACE IMPORTED GLOBAL)
    # FindGTest makes GTEST_INCLUDE_DIRS of it.
    set_property(TARGET GTest::${manx_library} PROPERTY INTERFACE_INCLUDE_DIRECTORIES "${CMAKE_CURRENT_LIST_DIR}")
    set_property(GLOBAL APPEND PROPERTY MANX_STAND_INS_googletest GTest::${manx_library})
  endif()
endforeach()
