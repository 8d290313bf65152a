sightglass_test(surfaces USES qt LINKS test_envelopes test_property)
