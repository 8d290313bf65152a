sightglass_library(ui_debugger USES widgets LINKS ui_chat ui_diagrams core_debugger)
