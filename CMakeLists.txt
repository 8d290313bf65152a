cmake_minimum_required(VERSION 3.25)
project(Sightglass VERSION 0.1.0 LANGUAGES CXX DESCRIPTION "Desktop window onto running AI agents")

option(SIGHTGLASS_WERROR "Treat compiler warnings as errors" OFF)
option(SIGHTGLASS_FUZZ "Build the fuzzer, which needs clang" OFF)
include(CTest)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

find_package(Qt6 6.4 REQUIRED COMPONENTS Core Network WebSockets Widgets Svg Test)
find_package(PkgConfig REQUIRED)

include(packaging/cmake/Targets.cmake)

add_subdirectory(core)
add_subdirectory(ui)
add_subdirectory(app)
add_subdirectory(packaging)
if(BUILD_TESTING)
    add_subdirectory(tests)
endif()
