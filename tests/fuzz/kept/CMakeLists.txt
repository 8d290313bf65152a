sightglass_test(fuzz_inputs USES widgets LINKS fuzz_targets)
