sightglass_library(ui_debugger USES widgets LINKS ui_chat core_debugger)
