sightglass_library(test_window USES widgets LINKS ui_shell Qt6::Test)
