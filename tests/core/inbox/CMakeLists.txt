add_subdirectory(victim)
sightglass_test(inbox USES qt LINKS core_inbox test_server test_story)
target_compile_definitions(test_inbox PRIVATE VICTIM_PROGRAM="$<TARGET_FILE:inbox_victim>")
add_dependencies(test_inbox inbox_victim)
