sightglass_library(ui_widgets USES widgets LINKS core_reducers ui_theme)
