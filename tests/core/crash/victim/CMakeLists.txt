sightglass_program(crash_victim USES qt LINKS core_workspace)
set_target_properties(crash_victim PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
