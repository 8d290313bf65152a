sightglass_benchmark(surfaces USES widgets LINKS ui_transcript core_replay)
