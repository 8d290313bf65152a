sightglass_test(theme USES widgets LINKS ui_theme)
