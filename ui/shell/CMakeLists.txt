sightglass_library(ui_shell USES widgets LINKS ui_approvals ui_chat ui_compare ui_debugger)
