# Sources that the other shared libraries take in too, since the core does not export them.
set(shared_base_sources base/error.c base/memory.c)

set(core_sources
  base/area_index.c base/isa.c base/stream.c base/version.c
  noise/caves.c noise/field.c noise/patch.c
  biome/catalog.c biome/definition.c biome/depth_blend.c biome/fields.c biome/presets.c biome/tiers.c
  biome/validate.c
  world/effects.c world/presets.c world/raster.c world/shapes.c world/sites.c world/stamps.c
  world/surroundings.c world/world.c
  water/accumulation.c water/archive.c water/carve.c water/carve_api.c water/carve_erosion.c
  water/catchments.c water/compute.c water/drainage.c water/erosion.c water/guide.c water/hydrology_api.c
  water/index.c water/lagoons.c water/lakes.c water/land.c water/nodes.c water/pools.c water/profile.c
  water/result.c water/smoothing.c water/sort.c water/surface_mesh.c water/tracing.c water/walker.c
  voxel/blocks.c voxel/mesher.c voxel/output.c
  terrain/activation.c terrain/biomes_api.c terrain/blend.c terrain/context.c terrain/coverage.c
  terrain/fill.c terrain/focus.c terrain/geometry.c terrain/heights.c terrain/map_check.c
  terrain/materials_api.c terrain/mixing.c
  terrain/noise_api.c terrain/palette_weights.c terrain/relief.c terrain/rules.c terrain/sampler.c
  terrain/samples.c terrain/shares.c
  terrain/stamps_api.c terrain/surface.c terrain/targets.c terrain/tiles.c terrain/water_api.c
  terrain/blocks/block_fill.c terrain/blocks/builtin.c terrain/blocks/caves.c terrain/blocks/mesh_api.c
  terrain/blocks/recipes.c terrain/blocks/registry.c
  terrain/mesh/builder.c terrain/mesh/chunk_layout.c terrain/mesh/chunk_mesh.c terrain/mesh/copies.c
  terrain/mesh/indices.c terrain/mesh/sorter.c terrain/mesh/triangle_mesh.c terrain/mesh/vertices.c
  terrain/query/ground.c terrain/query/ray.c terrain/query/scatter.c terrain/query/site.c
)

# Compiled once for each instruction set.
set(kernel_sources
  base/stream_kernels.c
  water/carve_kernels.c water/grid_kernels.c water/river_kernels.c
  noise/noise_kernels.c
  biome/weight_kernels.c
  world/placement_kernels.c
  world/stamp_kernels.c
  terrain/plane_kernels.c
  terrain/mesh/palette_kernels.c
  voxel/merge_kernels.c voxel/output_kernels.c voxel/quad_kernels.c voxel/scan_kernels.c
  noise/cave_kernels.c terrain/blocks/column_kernels.c
)

set(core_headers
  hydrology.h water.h world_water.h
  block_fill.h block_mesh.h blocks.h
  base.h biome.h biomeblend.h context.h fields.h fill.h materials.h mesh.h noise.h samples.h streams.h zones.h
  query.h stamps.h world.h
)

set(instruction_sets SCALAR)
if(BIOMEBLEND_ARCH STREQUAL "X86")
  list(APPEND instruction_sets SSE2 AVX2 AVX512)
  if(MSVC)
    set(flags_AVX2 /arch:AVX2)
    set(flags_AVX512 /arch:AVX512)
  else()
    set(flags_AVX2 -mavx2 -mbmi -mbmi2 -mlzcnt -mpopcnt)
    set(flags_AVX512 ${flags_AVX2} -mavx512f -mavx512dq -mavx512bw -mavx512vl)
    # GCC's generic tuning splits every unaligned 256-bit access in two.
    if(CMAKE_C_COMPILER_ID STREQUAL "GNU")
      list(APPEND flags_AVX2 -mno-avx256-split-unaligned-load -mno-avx256-split-unaligned-store)
    endif()
  endif()
elseif(NOT BIOMEBLEND_ARCH STREQUAL "PORTABLE")
  list(APPEND instruction_sets ${BIOMEBLEND_ARCH})
  set(flags_WASM -msimd128)
endif()

add_library(biomeblend-base OBJECT ${shared_base_sources})
bb_configure_library_code(biomeblend-base)

bb_add_library(biomeblend biomeblend
  DESCRIPTION "${PROJECT_DESCRIPTION}"
  SOURCES ${core_sources}
  HEADERS ${core_headers})
target_compile_definitions(biomeblend PRIVATE BB_HAVE_${BIOMEBLEND_ARCH})

foreach(isa ${instruction_sets})
  string(TOLOWER biomeblend-kernels-${isa} kernels)
  add_library(${kernels} OBJECT ${kernel_sources})
  bb_configure_library_code(${kernels})
  target_compile_definitions(${kernels} PRIVATE BB_HAVE_${BIOMEBLEND_ARCH} BB_SIMD_${isa})
  target_compile_options(${kernels} PRIVATE ${flags_${isa}})
  target_sources(biomeblend PRIVATE $<TARGET_OBJECTS:${kernels}>)
endforeach()

add_subdirectory(io)
if(TARGET biomeblend::io AND BIOMEBLEND_TOOL)
  add_subdirectory(cli)
endif()
add_subdirectory(gl)
