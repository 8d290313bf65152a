# Not a test library, since those are never optimised.
sightglass_library(fuzz_targets USES widgets LINKS core_replay ui_diagrams ui_markdown ui_maths)
