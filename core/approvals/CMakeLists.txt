sightglass_library(core_approvals USES qt LINKS core_events core_journal core_json)
