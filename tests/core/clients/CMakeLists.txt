sightglass_test(clients USES qt LINKS core_protocols)
