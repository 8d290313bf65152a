sightglass_test(shell USES widgets LINKS test_window test_server test_story test_stand_ins)
