sightglass_test(secrets USES qt LINKS core_inbox test_conversation test_server test_story)
