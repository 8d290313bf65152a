sightglass_test_library(test_window USES widgets LINKS ui_shell)
