pkg_check_modules(zstd REQUIRED IMPORTED_TARGET libzstd)
sightglass_library(core_text USES std LINKS core_json)
target_link_libraries(core_text PRIVATE PkgConfig::zstd)
