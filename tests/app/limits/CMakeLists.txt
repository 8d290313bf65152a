# A sanitizer reserves more address space than any limit allows.
if(NOT CMAKE_CXX_FLAGS_DEBUG MATCHES "-fsanitize")
    sightglass_test(limits USES qt LINKS test_program test_server)
endif()
