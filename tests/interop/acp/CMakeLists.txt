sightglass_interop_test(acp USES qt LINKS test_conversation test_peers test_program)
