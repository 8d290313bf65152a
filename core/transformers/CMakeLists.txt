sightglass_library(core_transformers USES std LINKS core_events core_journal)
