sightglass_test(secrets USES qt LINKS core_desk test_conversation test_server test_story)
