find_package(Threads REQUIRED)

add_executable(biomeblend-cli
  main.c area.c arguments.c jobs.c output.c progress.c report.c source.c textures.c ../base/spelling.c
  commands/bake.c
  commands/check.c hints.c
  commands/maps.c
  commands/mesh.c
  commands/presets.c
  commands/schema.c
  commands/show.c
  commands/water.c water_files.c
)
bb_configure_target(biomeblend-cli)
set_target_properties(biomeblend-cli PROPERTIES OUTPUT_NAME biomeblend PDB_NAME biomeblend-cli)
target_link_libraries(biomeblend-cli PRIVATE biomeblend::io Threads::Threads ${BIOMEBLEND_LIBM})
if(MINGW)
  target_link_options(biomeblend-cli PRIVATE -municode)
elseif(NOT WIN32)
  # Counting the cores that a process may use is an extension.
  target_compile_definitions(biomeblend-cli PRIVATE _GNU_SOURCE)
endif()
bb_install_target(biomeblend-cli ${CMAKE_INSTALL_FULL_BINDIR})
