sightglass_test(net USES qt LINKS test_server)
