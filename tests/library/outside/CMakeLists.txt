# A project of somebody else's. It finds Cueline where that is installed, or with -DCUELINE_URL=... fetches it.
cmake_minimum_required(VERSION 3.25)
project(outside CXX)

if(CUELINE_URL)
    include(FetchContent)
    FetchContent_Declare(cueline GIT_REPOSITORY ${CUELINE_URL} GIT_TAG ${CUELINE_TAG} OVERRIDE_FIND_PACKAGE)
endif()
find_package(cueline 0.1 REQUIRED)

add_executable(outside main.cpp)
target_link_libraries(outside PRIVATE cueline::cueline)
