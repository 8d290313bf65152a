pkg_check_modules(harfbuzz REQUIRED IMPORTED_TARGET harfbuzz>=3.4)
sightglass_library(ui_maths USES widgets LINKS ui_theme)
target_link_libraries(ui_maths PRIVATE PkgConfig::harfbuzz)
