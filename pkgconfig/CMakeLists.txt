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

# A parent project makes its own packages.
if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_PACKAGE_NAME libbiomeblend)
  set(CPACK_PACKAGE_VENDOR "The libbiomeblend authors")
  set(CPACK_PACKAGE_CONTACT ${CPACK_PACKAGE_VENDOR})
  set(CPACK_PACKAGE_DESCRIPTION "The libraries, their headers, and the programs that were built with them.")
  set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)
  set(CPACK_GENERATOR TGZ)
  set(CPACK_STRIP_FILES ON)
  set(CPACK_SOURCE_IGNORE_FILES "/\\.git/" "/\\.git$" "^${PROJECT_SOURCE_DIR}/build[^/]*/")
  set(CPACK_VERBATIM_VARIABLES ON)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SECTION libdevel)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ${BUILD_SHARED_LIBS})
  set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS_POLICY ">=")
  include(CPack)
endif()
