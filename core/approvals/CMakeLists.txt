find_package(Boost 1.74 CONFIG REQUIRED)
sightglass_library(core_approvals USES qt LINKS core_events core_journal core_json)
target_link_libraries(core_approvals PRIVATE Boost::headers)
