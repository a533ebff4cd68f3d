cmake_minimum_required(VERSION 3.21...3.31)
project(PuddleOpenGL LANGUAGES CXX)

find_package(glfw3 3.3 REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(epoxy REQUIRED IMPORTED_TARGET epoxy)
add_subdirectory(../../bindings/cpp puddle-vignette)

add_executable(puddle-opengl main.cpp overlay.cpp)
target_compile_features(puddle-opengl PRIVATE cxx_std_17)
target_link_libraries(puddle-opengl PRIVATE PuddleVignette::PuddleVignette glfw PkgConfig::epoxy)
