sightglass_benchmark(approvals USES widgets LINKS ui_approvals)
