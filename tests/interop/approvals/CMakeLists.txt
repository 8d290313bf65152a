sightglass_interop_test(approvals USES widgets LINKS test_peers test_window)
