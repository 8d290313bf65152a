sightglass_test(approvals USES qt LINKS test_story)
