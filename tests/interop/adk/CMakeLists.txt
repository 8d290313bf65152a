sightglass_interop_test(adk USES widgets LINKS test_peers test_window)
