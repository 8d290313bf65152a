sightglass_test(models USES qt LINKS ui_models)
