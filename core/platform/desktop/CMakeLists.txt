# Apart from the rest, so that the command line needs no D-Bus.
sightglass_library(core_platform_desktop USES qt)
find_package(Qt6 QUIET OPTIONAL_COMPONENTS DBus)
if(TARGET Qt6::DBus AND NOT APPLE AND NOT WIN32)
    target_link_libraries(core_platform_desktop PRIVATE Qt6::DBus)
endif()
