add_custom_target(interop_tests)
sightglass_add_folders()
