# A project that fetches the library from the git URL in REPOSITORY.
cmake_minimum_required(VERSION 3.21)
project(fetcher C)

include(FetchContent)
FetchContent_Declare(biomeblend GIT_REPOSITORY "${REPOSITORY}" GIT_TAG main)
FetchContent_MakeAvailable(biomeblend)

add_executable(first ${biomeblend_SOURCE_DIR}/examples/first.c)
target_link_libraries(first PRIVATE biomeblend::biomeblend)
