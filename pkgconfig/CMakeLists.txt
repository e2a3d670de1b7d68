include(CMakePackageConfigHelpers)

set(package_directory ${CMAKE_INSTALL_LIBDIR}/cmake/biomeblend)
get_property(lookups GLOBAL PROPERTY BIOMEBLEND_LOOKUPS)
configure_package_config_file(biomeblendConfig.cmake.in biomeblendConfig.cmake
                              INSTALL_DESTINATION ${package_directory})
write_basic_package_version_file(biomeblendConfigVersion.cmake COMPATIBILITY SameMajorVersion)

install(EXPORT biomeblend NAMESPACE biomeblend:: FILE biomeblendTargets.cmake DESTINATION ${package_directory})
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/biomeblendConfig.cmake
              ${CMAKE_CURRENT_BINARY_DIR}/biomeblendConfigVersion.cmake
              ${PROJECT_SOURCE_DIR}/src/cmake/Dependencies.cmake DESTINATION ${package_directory})
install(FILES ${PROJECT_SOURCE_DIR}/LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR})
