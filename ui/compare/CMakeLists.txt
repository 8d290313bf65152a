sightglass_library(ui_compare USES widgets LINKS core_inbox core_regression ui_widgets)
