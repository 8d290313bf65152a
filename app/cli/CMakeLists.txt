sightglass_program(sightglass-cli USES qt LINKS core_mock core_regression core_workspace)
