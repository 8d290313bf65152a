add_subdirectory(victim)
sightglass_test(desk USES qt LINKS core_desk test_server test_story)
target_compile_definitions(test_desk PRIVATE VICTIM_PROGRAM="$<TARGET_FILE:desk_victim>")
add_dependencies(test_desk desk_victim)
