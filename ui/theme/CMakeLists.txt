sightglass_library(ui_theme USES widgets LINKS Qt6::Svg)

file(GLOB_RECURSE pictures CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/*.svg)
qt_add_resources(ui_theme pictures PREFIX /sightglass BASE ${PROJECT_SOURCE_DIR}/resources FILES ${pictures})
