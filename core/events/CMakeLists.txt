# From version 22 Protobuf needs Abseil, which only its own package file brings. Debian's 3.21 has no such file.
find_package(Protobuf CONFIG QUIET)
if(NOT Protobuf_FOUND)
    find_package(Protobuf MODULE REQUIRED)
endif()
add_library(agui_wire STATIC)
protobuf_generate(TARGET agui_wire PROTOS agui_wire.proto)
target_include_directories(agui_wire SYSTEM PUBLIC ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(agui_wire PUBLIC protobuf::libprotobuf)

sightglass_library(core_events USES std LINKS core_json core_text)
target_link_libraries(core_events PRIVATE agui_wire)
