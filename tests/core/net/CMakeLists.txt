sightglass_test(net USES qt LINKS test_server Qt6::WebSockets)
