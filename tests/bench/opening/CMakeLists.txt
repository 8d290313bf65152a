sightglass_benchmark(opening USES widgets LINKS ui_shell)
