sightglass_program(sightglass-cli USES qt LINKS core_compare core_mock core_workspace)
