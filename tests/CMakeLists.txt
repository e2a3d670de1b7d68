set(BIOMEBLEND_TEST_DATA "" CACHE PATH "A folder of real files to test against; those tests skip without it")
option(BIOMEBLEND_SANITIZED "The build has sanitizers, so leave out the tests that cannot run under them" OFF)

find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
pkg_check_modules(cmocka REQUIRED IMPORTED_TARGET cmocka)
find_path(BIOMEBLEND_STB_INCLUDE_DIR stb_perlin.h PATH_SUFFIXES stb REQUIRED)

add_library(test-support STATIC support/support.c support/meshes.c support/oracle.c)
bb_configure_target(test-support)
target_include_directories(test-support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(test-support PUBLIC _POSIX_C_SOURCE=200809L
                                               BIOMEBLEND_TEST_DATA="${BIOMEBLEND_TEST_DATA}")
target_link_libraries(test-support PUBLIC biomeblend::biomeblend PkgConfig::cmocka Threads::Threads ${BIOMEBLEND_LIBM})

# bb_add_test(<folder>/<name> [SOURCES ...] [LIBRARIES ...]) builds tests/<folder>/<name>_test.c.
function(bb_add_test name)
  cmake_parse_arguments(ARG "" "" "SOURCES;LIBRARIES" ${ARGN})
  string(REPLACE "/" "-" target test-${name})
  add_executable(${target} ${biomeblend_SOURCE_DIR}/tests/${name}_test.c ${ARG_SOURCES})
  bb_configure_target(${target})
  target_link_libraries(${target} PRIVATE test-support ${ARG_LIBRARIES})
  add_test(NAME ${name} COMMAND ${target})
endfunction()

bb_add_test(base/streams)
bb_add_test(noise/noise)
bb_add_test(biome/fields)
bb_add_test(biome/registry)
bb_add_test(terrain/context)
bb_add_test(terrain/fill)
bb_add_test(terrain/mesh)
bb_add_test(terrain/zones)
if(NOT BIOMEBLEND_SANITIZED AND CMAKE_BUILD_TYPE MATCHES "Rel")
  bb_add_test(terrain/stack)
endif()

if(BIOMEBLEND_INSTALL)
  add_test(NAME package/install COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/package/install_test.sh ${PROJECT_BINARY_DIR})
  set_tests_properties(package/install PROPERTIES ENVIRONMENT "CC=${CMAKE_C_COMPILER};CFLAGS=${CMAKE_C_FLAGS}")
endif()

add_subdirectory(golden)
add_subdirectory(bench)
