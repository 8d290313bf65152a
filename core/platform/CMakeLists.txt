file(GLOB sources CONFIGURE_DEPENDS *.cpp *.h)
sightglass_library(core_platform USES qt SOURCES ${sources})
add_subdirectory(desktop)
