sightglass_test(run_command USES qt LINKS test_program test_server test_stand_ins test_story)
