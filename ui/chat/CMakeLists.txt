sightglass_library(ui_chat USES widgets LINKS ui_search ui_widgets ui_transcript ui_models core_workspace)
