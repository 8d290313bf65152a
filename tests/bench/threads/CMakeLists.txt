sightglass_benchmark(threads USES widgets LINKS ui_shell)
