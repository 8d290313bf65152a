sightglass_library(core_transcript USES std LINKS core_reducers)
