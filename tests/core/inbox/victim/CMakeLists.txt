sightglass_program(inbox_victim USES qt LINKS core_inbox)
set_target_properties(inbox_victim PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
