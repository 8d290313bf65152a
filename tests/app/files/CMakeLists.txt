sightglass_test(file_commands USES qt LINKS test_program test_story)
