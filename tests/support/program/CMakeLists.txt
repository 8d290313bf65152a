sightglass_test_library(test_program USES qt LINKS core_json)
target_compile_definitions(test_program PRIVATE CLI_PROGRAM="$<TARGET_FILE:sightglass-cli>")
add_dependencies(test_program sightglass-cli)
