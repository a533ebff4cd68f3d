# Installs the headers, the libraries and the CMake and pkg-config files. Every path in those files is relative, so
# the prefix can be moved.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

install(FILES "${root}include/puddle_vignette.h" "${root}include/puddle_vignette.hpp" TYPE INCLUDE)
install(FILES "${root}LICENSE" DESTINATION "${CMAKE_INSTALL_DATAROOTDIR}/doc/puddle-vignette")
install(FILES "${library_dir}/${static_library}" TYPE LIB)

set(shared_destination "${CMAKE_INSTALL_LIBDIR}")
if(has_shared)
  if(import_library)
    set(shared_destination "${CMAKE_INSTALL_BINDIR}")
    install(FILES "${library_dir}/${import_library}" TYPE LIB)
  elseif(NOT shared_library STREQUAL cargo_shared_library)
    # The name that -lpuddle_vignette looks for.
    file(CREATE_LINK "${shared_library}" "${PROJECT_BINARY_DIR}/${cargo_shared_library}" SYMBOLIC)
    install(FILES "${PROJECT_BINARY_DIR}/${cargo_shared_library}" TYPE LIB)
  endif()
  install(PROGRAMS "${library_dir}/${shared_library}" DESTINATION "${shared_destination}")
endif()

set(package_destination "${CMAKE_INSTALL_LIBDIR}/cmake/PuddleVignette")
configure_package_config_file(cmake/PuddleVignetteConfig.cmake.in package/PuddleVignetteConfig.cmake
  INSTALL_DESTINATION "${package_destination}"
  PATH_VARS CMAKE_INSTALL_INCLUDEDIR CMAKE_INSTALL_LIBDIR shared_destination
  NO_SET_AND_CHECK_MACRO NO_CHECK_REQUIRED_COMPONENTS_MACRO)
# Every release keeps the interface of the earlier ones. The compiler at hand says nothing of a prebuilt library's
# pointer size, so that is not recorded.
write_basic_package_version_file(package/PuddleVignetteConfigVersion.cmake
  COMPATIBILITY AnyNewerVersion ARCH_INDEPENDENT)
install(
  FILES "${PROJECT_BINARY_DIR}/package/PuddleVignetteConfig.cmake"
        "${PROJECT_BINARY_DIR}/package/PuddleVignetteConfigVersion.cmake"
        cmake/PuddleVignetteTarget.cmake
  DESTINATION "${package_destination}")

cmake_path(RELATIVE_PATH CMAKE_INSTALL_PREFIX
  BASE_DIRECTORY "${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig" OUTPUT_VARIABLE pc_prefix)
file(RELATIVE_PATH pc_includedir "${CMAKE_INSTALL_PREFIX}" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
file(RELATIVE_PATH pc_libdir "${CMAKE_INSTALL_PREFIX}" "${CMAKE_INSTALL_FULL_LIBDIR}")
list(TRANSFORM system_libraries PREPEND -l OUTPUT_VARIABLE system_flags)
if(has_shared)
  list(JOIN system_flags " " pc_libs_private)
else()
  list(JOIN system_flags " " pc_libs)
endif()
configure_file(cmake/puddle-vignette.pc.in package/puddle-vignette.pc @ONLY)
install(FILES "${PROJECT_BINARY_DIR}/package/puddle-vignette.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")
