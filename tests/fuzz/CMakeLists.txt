sightglass_add_folders()
