sightglass_benchmark(debugger USES widgets LINKS ui_shell)
