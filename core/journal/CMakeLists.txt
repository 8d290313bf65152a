sightglass_library(core_journal USES qt LINKS core_json)
