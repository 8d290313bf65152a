sightglass_test(store USES qt LINKS core_store)
