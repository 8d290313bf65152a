# `linux` and `plain` define the same functions, the second with Qt alone. Tests build it on Linux too.
if(LINUX)
    set(system linux)
else()
    set(system plain)
endif()
file(GLOB sources CONFIGURE_DEPENDS *.cpp *.h ${system}/*.cpp)
sightglass_library(core_platform USES qt SOURCES ${sources})
add_subdirectory(desktop)
