sightglass_program(sightglass-cli USES qt LINKS core_mock core_workspace)
