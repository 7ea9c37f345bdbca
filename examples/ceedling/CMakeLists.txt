cmake_minimum_required(VERSION 3.21)
project(event_log C)

# `manx init` writes these lines. All else in this folder is an ordinary Ceedling project.
find_package(Manx REQUIRED)
manx_add_ceedling(tests project.yml)
