sightglass_library(core_reducers USES std LINKS core_events core_approvals)
