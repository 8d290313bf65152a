sightglass_benchmark(threads USES widgets LINKS ui_shell ui_search ui_transcript)
