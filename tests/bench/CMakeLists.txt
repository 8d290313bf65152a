add_custom_target(benchmarks DEPENDS sightglass-cli)
sightglass_add_folders()
