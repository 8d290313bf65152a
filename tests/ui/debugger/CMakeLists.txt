sightglass_test(debugger_window USES widgets LINKS test_window test_server)
