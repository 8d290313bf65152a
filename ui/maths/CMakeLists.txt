pkg_check_modules(harfbuzz REQUIRED IMPORTED_TARGET harfbuzz>=3.4)
# It may bring -pthread from GLib, which we do not use, and under which the precompiled header is refused.
set_property(TARGET PkgConfig::harfbuzz PROPERTY INTERFACE_COMPILE_OPTIONS)
sightglass_library(ui_maths USES widgets LINKS ui_theme)
target_link_libraries(ui_maths PRIVATE PkgConfig::harfbuzz)
