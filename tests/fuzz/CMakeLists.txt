# Programs in a sanitized clang build, which has libFuzzer. Any other build only compiles the sources.
if(BIOMEBLEND_SANITIZED AND CMAKE_C_COMPILER_ID STREQUAL "Clang")
  set(guidance -fsanitize-coverage=inline-8bit-counters,pc-table)
endif()

# bb_add_fuzzer(<name> <library> [<source>...]) builds fuzz-<name> from <name>_fuzzer.c.
function(bb_add_fuzzer name library)
  if(NOT TARGET ${library})
    return()
  endif()
  if(guidance)
    add_executable(fuzz-${name} ${name}_fuzzer.c checks.c ${ARGN})
    target_link_options(fuzz-${name} PRIVATE -fsanitize=fuzzer)
    # Not the kernels, which branch little and would slow every test.
    target_compile_options(${library} PRIVATE ${guidance})
  else()
    add_library(fuzz-${name} OBJECT ${name}_fuzzer.c checks.c ${ARGN})
  endif()
  bb_configure_target(fuzz-${name})
  target_link_libraries(fuzz-${name} PRIVATE test-support ${library})
endfunction()

bb_add_fuzzer(definitions biomeblend-io)
bb_add_fuzzer(bake biomeblend-io samples.c)
bb_add_fuzzer(calls biomeblend edits.c readings.c script.c)
bb_add_fuzzer(water biomeblend samples.c)
target_link_libraries(fuzz-water PRIVATE test-water-lands)
