sightglass_benchmark(pipeline USES qt LINKS core_replay)
