sightglass_test(chat USES widgets LINKS test_window test_server test_stand_ins test_story)
