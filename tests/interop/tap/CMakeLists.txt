sightglass_interop_test(tap USES qt LINKS test_peers)
