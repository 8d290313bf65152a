sightglass_library(ui_transcript USES widgets LINKS ui_markdown ui_models ui_theme)
