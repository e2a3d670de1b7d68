add_library(test-water-lands STATIC lands.c stb_image.c textbook.c)
bb_configure_target(test-water-lands)
target_include_directories(test-water-lands SYSTEM PRIVATE ${BIOMEBLEND_STB_INCLUDE_DIR})
target_link_libraries(test-water-lands PUBLIC test-support)

bb_add_test(water/hydrology LIBRARIES test-water-lands)
bb_add_test(water/rivers LIBRARIES test-water-lands)
bb_add_test(water/result LIBRARIES test-water-lands)
bb_add_test(terrain/water LIBRARIES test-water-lands)
