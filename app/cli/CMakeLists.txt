sightglass_program(sightglass-cli USES qt LINKS core_workspace)
