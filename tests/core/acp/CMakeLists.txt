sightglass_test(acp USES qt LINKS test_conversation test_program test_property test_stand_ins test_story)
