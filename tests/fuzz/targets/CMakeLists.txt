# Not a test library, since those are never optimised.
sightglass_library(fuzz_targets USES widgets LINKS core_approvals core_compare core_debugger core_replay core_text
    ui_diagrams ui_markdown ui_maths ui_requests)
