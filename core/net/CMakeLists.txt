find_library(HTTP_PARSER_LIBRARY http_parser REQUIRED)
sightglass_library(core_net USES qt LINKS core_links)
target_link_libraries(core_net PRIVATE ${HTTP_PARSER_LIBRARY})
