pkg_check_modules(graphviz REQUIRED IMPORTED_TARGET libgvc)
sightglass_library(core_debugger USES qt LINKS core_workspace)
target_link_libraries(core_debugger PRIVATE PkgConfig::graphviz)
