find_package(simdjson REQUIRED)
sightglass_library(core_json USES std)
target_link_libraries(core_json PRIVATE simdjson::simdjson)
