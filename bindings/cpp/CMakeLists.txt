# Gives the target PuddleVignette::PuddleVignette, and installs a package that needs no Rust. See docs/c-and-cpp.md.
cmake_minimum_required(VERSION 3.21...3.31)

cmake_path(SET root NORMALIZE "${CMAKE_CURRENT_LIST_DIR}/../..")
cmake_path(APPEND root Cargo.toml OUTPUT_VARIABLE manifest)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${manifest}")

function(puddle_vignette_read_manifest key out)
  file(STRINGS "${manifest}" line REGEX "^${key} = " LIMIT_COUNT 1)
  string(REGEX REPLACE "^.*\"(.*)\".*$" "\\1" value "${line}")
  set(${out} "${value}" PARENT_SCOPE)
endfunction()

puddle_vignette_read_manifest(version version)
puddle_vignette_read_manifest(description description)
project(PuddleVignette VERSION "${version}" DESCRIPTION "${description}" LANGUAGES C)

option(PuddleVignette_INSTALL "Install the headers, libraries and package files" ${PROJECT_IS_TOP_LEVEL})
set(PuddleVignette_RUST_TARGET "" CACHE STRING "Rust's name for the platform; needed to cross-compile")
set(PuddleVignette_PREBUILT_DIR "" CACHE PATH "Take cargo's libraries from this folder instead of running cargo")
if(NOT DEFINED PuddleVignette_SHARED)
  set(PuddleVignette_SHARED "${BUILD_SHARED_LIBS}")
endif()

# Either branch sets rust_target, the file names of Platform.cmake, the folder that holds the files, and has_shared.
if(PuddleVignette_PREBUILT_DIR)
  include(cmake/Prebuilt.cmake)
else()
  include(cmake/Cargo.cmake)
endif()

include(cmake/PuddleVignetteTarget.cmake)
puddle_vignette_add_target(
  GLOBAL
  SHARED "${PuddleVignette_SHARED}"
  INCLUDE_DIR "${root}include"
  STATIC_LIBRARY "${library_dir}/${static_library}"
  SHARED_LIBRARY "${library_dir}/${shared_library}"
  IMPORT_LIBRARY "${library_dir}/${import_library}"
  SONAME "${soname}"
  SYSTEM_LIBRARIES ${system_libraries})
add_dependencies(PuddleVignette::PuddleVignette puddle_vignette_libraries)

if(PuddleVignette_INSTALL)
  include(cmake/Install.cmake)
endif()
