sightglass_benchmark(render USES widgets LINKS ui_transcript core_replay)
