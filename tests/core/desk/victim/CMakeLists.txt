sightglass_program(desk_victim USES qt LINKS core_desk)
set_target_properties(desk_victim PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
