pkg_check_modules(md4c REQUIRED IMPORTED_TARGET md4c)
sightglass_library(ui_markdown USES widgets LINKS core_json core_text ui_diagrams ui_maths ui_theme)
target_link_libraries(ui_markdown PRIVATE PkgConfig::md4c)
