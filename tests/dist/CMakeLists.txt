cmake_minimum_required(VERSION 3.21)
project(draw C)

find_package(PuddleVignette ${VERSION} EXACT REQUIRED)
add_executable(draw draw.c)
target_link_libraries(draw PRIVATE PuddleVignette::PuddleVignette)
