sightglass_library(core_links USES qt LINKS core_journal core_text Qt6::Network)
target_link_libraries(core_links PRIVATE core_platform Qt6::WebSockets)
