find_package(Qt6 REQUIRED COMPONENTS Sql)
find_package(Qt6Keychain REQUIRED)
sightglass_library(core_store USES qt LINKS core_journal core_transcript Qt6::Network Qt6::Sql)
target_link_libraries(core_store PRIVATE core_platform Qt6Keychain::Qt6Keychain)
