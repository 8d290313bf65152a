sightglass_library(ui_shell USES widgets LINKS ui_chat ui_debugger)
