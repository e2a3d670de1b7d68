pkg_check_modules(json_c REQUIRED IMPORTED_TARGET json-c)
add_library(test-io-support STATIC support.c)
bb_configure_target(test-io-support)
target_link_libraries(test-io-support PUBLIC test-support biomeblend::io PkgConfig::json_c)

bb_add_test(io/blocks SOURCES ../voxel/chunks.c LIBRARIES test-io-support)
bb_add_test(io/definitions LIBRARIES biomeblend::io)
bb_add_test(io/gltf LIBRARIES test-io-support)
bb_add_test(io/maps LIBRARIES test-io-support)
bb_add_test(io/output LIBRARIES biomeblend::io)
bb_add_test(io/water LIBRARIES test-io-support)

# A locale with a decimal comma, since few build machines have one installed.
target_compile_definitions(test-io-definitions PRIVATE LOCALE_FOLDER="${CMAKE_CURRENT_BINARY_DIR}")
if(NOT EXISTS ${CMAKE_CURRENT_BINARY_DIR}/comma/LC_NUMERIC)
  execute_process(COMMAND localedef -i de_DE -f ISO-8859-1 ${CMAKE_CURRENT_BINARY_DIR}/comma OUTPUT_QUIET ERROR_QUIET)
endif()

add_subdirectory(textures)
