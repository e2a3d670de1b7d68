add_executable(biomeblend-bench
  main.c
  fill_cases.c
  world_cases.c
  query_cases.c
  peers.c
  stb_perlin.c
  water_cases.c
  water_chunk_cases.c
  water_result_cases.c
  ../water/textbook.c
  block_shapes.c
  block_world_cases.c
  stb_voxel.c
  voxel_cases.c
)
bb_configure_target(biomeblend-bench)
target_compile_definitions(biomeblend-bench PRIVATE _POSIX_C_SOURCE=200809L)
target_include_directories(biomeblend-bench SYSTEM PRIVATE ${BIOMEBLEND_STB_INCLUDE_DIR})
target_link_libraries(biomeblend-bench PRIVATE biomeblend::biomeblend Threads::Threads ${CMAKE_DL_LIBS} ${BIOMEBLEND_LIBM})

if(TARGET biomeblend::io)
  find_package(PNG REQUIRED)
  target_sources(biomeblend-bench PRIVATE file_cases.c stb_image_write.c texture_cases.c)
  target_compile_definitions(biomeblend-bench PRIVATE BENCH_HAS_IO)
  target_link_libraries(biomeblend-bench PRIVATE biomeblend::io PNG::PNG)
endif()

if(TARGET biomeblend::io AND TARGET biomeblend::gl)
  target_sources(biomeblend-bench PRIVATE gl_cases.c gl_load_cases.c)
  target_compile_definitions(biomeblend-bench PRIVATE BENCH_HAS_GL)
  target_link_libraries(biomeblend-bench PRIVATE test-headless)
  bb_embed_shaders(biomeblend-bench ${CMAKE_CURRENT_SOURCE_DIR}/shaders plain.vert plain.frag)
endif()

if(TARGET biomeblend-viewer)
  target_compile_definitions(biomeblend-bench PRIVATE BENCH_VIEWER="$<TARGET_FILE:biomeblend-viewer>")
  add_dependencies(biomeblend-bench biomeblend-viewer)
endif()

if(TARGET biomeblend-cli AND CMAKE_SYSTEM_NAME STREQUAL "Linux")
  target_sources(biomeblend-bench PRIVATE command_cases.c)
  set_source_files_properties(command_cases.c PROPERTIES COMPILE_DEFINITIONS _GNU_SOURCE)
  target_compile_definitions(biomeblend-bench PRIVATE BENCH_COMMAND="$<TARGET_FILE:biomeblend-cli>")
  add_dependencies(biomeblend-bench biomeblend-cli)
endif()
