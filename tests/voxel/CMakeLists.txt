bb_add_test(voxel/block_fill SOURCES chunks.c)
bb_add_test(voxel/block_registry SOURCES chunks.c)
bb_add_test(voxel/mesher SOURCES chunks.c)
bb_add_test(voxel/output SOURCES chunks.c)
