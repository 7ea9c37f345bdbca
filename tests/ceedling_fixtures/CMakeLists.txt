# Each test's name starts with the verdict that Ceedling gives it.
cmake_minimum_required(VERSION 3.21)
project(ceedling_fixtures C)
find_package(Manx REQUIRED)
manx_add_ceedling(ceedling project.yml)
