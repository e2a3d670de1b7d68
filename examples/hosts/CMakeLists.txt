# The job system, as a project of its own, so that sanitizer flags reach the library too.
cmake_minimum_required(VERSION 3.21)
project(hosts C)

set(BIOMEBLEND_IO OFF CACHE STRING "")
set(BIOMEBLEND_GL OFF CACHE STRING "")
add_subdirectory(../.. biomeblend)

find_package(Threads REQUIRED)
add_executable(jobs jobs.c)
target_link_libraries(jobs PRIVATE biomeblend::biomeblend Threads::Threads)
