sightglass_test(widgets USES widgets LINKS ui_widgets)
