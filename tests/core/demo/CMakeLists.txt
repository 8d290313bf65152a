sightglass_test(demo USES qt LINKS test_conversation)
