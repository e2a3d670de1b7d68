# An engine that builds the library as a subproject, and checks that it is left as it was.
cmake_minimum_required(VERSION 3.21)
project(engine C CXX)
enable_testing()
set(CMAKE_UNITY_BUILD ON)

# The engine's own copies of the dependencies, under the names that their builds give them.
add_library(json-c INTERFACE)
target_include_directories(json-c SYSTEM INTERFACE /usr/include/json-c)
target_link_libraries(json-c INTERFACE -ljson-c)
add_library(png_static INTERFACE)
target_link_libraries(png_static INTERFACE -lpng)
add_library(cglm_headers INTERFACE)
foreach(package json-c PNG cglm PkgConfig)
  set(CMAKE_DISABLE_FIND_PACKAGE_${package} ON)
endforeach()

# Every variable and cache entry that is not named after the library, and this folder's own settings.
function(describe_engine result)
  get_cmake_property(names VARIABLES)
  list(FILTER names EXCLUDE REGEX "biomeblend|BIOMEBLEND|^(ARG[CNV][0-9]*|result|before)$")
  list(REMOVE_DUPLICATES names)
  foreach(name ${names})
    list(APPEND settings "${name}=${${name}}")
  endforeach()
  foreach(name COMPILE_DEFINITIONS COMPILE_OPTIONS INCLUDE_DIRECTORIES LINK_OPTIONS)
    get_directory_property(value ${name})
    list(APPEND settings "${name}=${value}")
  endforeach()
  set(${result} "${settings}" PARENT_SCOPE)
endfunction()

describe_engine(before)
add_subdirectory(../../.. biomeblend)
describe_engine(changes)
list(REMOVE_ITEM changes ${before})
if(changes AND NOT BIOMEBLEND_INSTALL)
  message(FATAL_ERROR "The subproject set ${changes}")
endif()

function(check_targets folder)
  get_directory_property(targets DIRECTORY ${folder} BUILDSYSTEM_TARGETS)
  foreach(target ${targets})
    get_target_property(type ${target} TYPE)
    if(NOT target MATCHES "^biomeblend" OR NOT type MATCHES "LIBRARY")
      message(FATAL_ERROR "The subproject added the target ${target}")
    endif()
  endforeach()
  get_directory_property(children DIRECTORY ${folder} SUBDIRECTORIES)
  foreach(child ${children})
    check_targets(${child})
  endforeach()
endfunction()
check_targets(${biomeblend_SOURCE_DIR})

add_subdirectory(../../golden golden)

add_executable(first ../../../examples/first.c)
target_link_libraries(first PRIVATE biomeblend::biomeblend)

# Whole archives, so that a symbol defined twice is an error even where nothing calls it.
add_executable(engine engine.cpp)
target_link_libraries(engine PRIVATE -Wl,--whole-archive biomeblend::io biomeblend::gl biomeblend::biomeblend
                                     -Wl,--no-whole-archive EGL)
