sightglass_benchmark(empty_window USES widgets)
