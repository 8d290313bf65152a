sightglass_interop_test(routes USES widgets LINKS test_peers test_window)
