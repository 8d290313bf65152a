sightglass_test(requests USES widgets LINKS ui_requests test_property test_story)
