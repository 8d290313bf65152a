sightglass_library(ui_surfaces USES widgets LINKS core_surfaces core_transcript ui_markdown ui_theme ui_widgets Qt6::Network Qt6::Svg)
