sightglass_library(core_journal USES qt LINKS core_json)
target_link_libraries(core_journal PRIVATE core_platform)
