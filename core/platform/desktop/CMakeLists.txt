# Apart from the rest, so that the command line needs no D-Bus.
find_package(Qt6 REQUIRED COMPONENTS DBus)
sightglass_library(core_platform_desktop USES qt)
target_link_libraries(core_platform_desktop PRIVATE Qt6::DBus)
