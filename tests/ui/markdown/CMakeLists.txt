sightglass_test(markdown USES widgets LINKS ui_diagrams ui_markdown ui_maths)
