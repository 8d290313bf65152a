sightglass_library(core_replay USES std LINKS core_protocols core_transcript)
