sightglass_test(window_program USES qt LINKS Qt6::Gui)
target_compile_definitions(test_window_program PRIVATE WINDOW_PROGRAM="$<TARGET_FILE:sightglass>")
add_dependencies(test_window_program sightglass)
