sightglass_interop_test(relay USES qt LINKS test_program test_peers test_stand_ins)
