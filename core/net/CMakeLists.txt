find_package(Boost 1.74 CONFIG REQUIRED)
sightglass_library(core_net USES qt LINKS core_links)
target_link_libraries(core_net PRIVATE Boost::headers)
# Beast is slow to compile, so only this source includes it.
set_source_files_properties(message_parser.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
