sightglass_interop_test(agui USES widgets LINKS test_peers test_window)
