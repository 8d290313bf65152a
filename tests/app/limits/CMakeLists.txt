# Only Linux enforces a limit of address space, and a sanitizer reserves more than any limit allows.
if(LINUX AND NOT CMAKE_CXX_FLAGS_DEBUG MATCHES "-fsanitize")
    sightglass_test(limits USES qt LINKS test_program test_server)
endif()
