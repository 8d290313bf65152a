pkg_check_modules(decoders REQUIRED IMPORTED_TARGET zlib libbrotlidec libzstd)
sightglass_library(core_tap USES qt LINKS core_net core_platform core_protocols)
target_link_libraries(core_tap PRIVATE PkgConfig::decoders)
