add_subdirectory(victim)
sightglass_test(crash USES qt LINKS test_conversation test_server)
target_compile_definitions(test_crash PRIVATE VICTIM_PROGRAM="$<TARGET_FILE:crash_victim>")
add_dependencies(test_crash crash_victim)
