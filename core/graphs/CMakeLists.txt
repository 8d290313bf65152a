pkg_check_modules(graphviz REQUIRED IMPORTED_TARGET libgvc)
sightglass_library(core_graphs USES qt LINKS core_platform)
target_link_libraries(core_graphs PRIVATE PkgConfig::graphviz)
