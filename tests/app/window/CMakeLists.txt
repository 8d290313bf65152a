sightglass_test(window_program USES widgets)
target_compile_definitions(test_window_program PRIVATE WINDOW_PROGRAM="$<TARGET_FILE:sightglass>")
add_dependencies(test_window_program sightglass)
