sightglass_library(ui_widgets USES widgets LINKS ui_theme core_json)
