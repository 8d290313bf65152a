pkg_check_modules(vterm REQUIRED IMPORTED_TARGET vterm)
sightglass_library(core_reducers USES std LINKS core_events core_approvals core_surfaces core_text)
target_link_libraries(core_reducers PRIVATE PkgConfig::vterm)
