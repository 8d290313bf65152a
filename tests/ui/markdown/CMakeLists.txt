sightglass_test(markdown USES widgets LINKS ui_markdown ui_maths)
