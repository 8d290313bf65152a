sightglass_library(ui_diagrams USES widgets LINKS core_graphs ui_theme)
