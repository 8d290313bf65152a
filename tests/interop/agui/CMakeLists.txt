sightglass_interop_test(agui USES widgets LINKS test_peers test_story test_window)
