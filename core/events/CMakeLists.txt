find_package(Protobuf REQUIRED)
protobuf_generate_cpp(proto_sources proto_headers agui_wire.proto)
add_library(agui_wire STATIC ${proto_sources})
target_include_directories(agui_wire SYSTEM PUBLIC ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(agui_wire PUBLIC protobuf::libprotobuf)

sightglass_library(core_events USES std LINKS core_json)
target_link_libraries(core_events PRIVATE agui_wire)
