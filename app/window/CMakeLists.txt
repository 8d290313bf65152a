sightglass_program(sightglass USES widgets LINKS ui_shell)
