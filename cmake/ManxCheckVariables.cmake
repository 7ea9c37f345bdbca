# A script that stops the build of a Ceedling project if a variable in LIST has changed since CMake ran.
cmake_minimum_required(VERSION 3.21)

file(STRINGS "${LIST}" lines)
# The shell and Make set these for each command.
list(FILTER lines EXCLUDE REGEX "^(_|PWD|OLDPWD|SHLVL|MAKEFLAGS|MAKELEVEL|MFLAGS)(=|$)")
foreach(line IN LISTS lines)
  string(REGEX REPLACE "=.*" "" variable "${line}")
  set(now "${variable}")
  if(DEFINED ENV{${variable}})
    string(HEX "$ENV{${variable}}" value)
    string(APPEND now "=${value}")
  endif()
  if(NOT now STREQUAL line)
    # This makes the next build run CMake first.
    file(TOUCH "${PLAN}")
    message(FATAL_ERROR "${variable} has changed since CMake ran, and the Ceedling project reads it. "
                        "Build again to use its present value.")
  endif()
endforeach()
