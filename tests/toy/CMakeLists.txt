# Both programs are linked again, unchanged, with one more protocol: the folder `toy` and a line in the registry.
add_library(toy OBJECT toy/protocol.cpp ${PROJECT_SOURCE_DIR}/core/protocols/protocols.cpp)
target_include_directories(toy BEFORE PRIVATE registry)
target_link_libraries(toy PUBLIC core_clients core_protocols core_transformers)
sightglass_configure(toy qt_test)

add_executable(toy_cli $<TARGET_OBJECTS:sightglass-cli>)
target_link_libraries(toy_cli PRIVATE toy $<TARGET_PROPERTY:sightglass-cli,LINK_LIBRARIES>)
set_target_properties(toy_cli PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)

sightglass_test(toy USES widgets LINKS toy core_net test_program test_window)
target_compile_definitions(test_toy PRIVATE TOY_CLI_PROGRAM="$<TARGET_FILE:toy_cli>")
add_dependencies(test_toy toy_cli)
