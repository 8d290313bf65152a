sightglass_test(transcript_view USES widgets LINKS ui_diagrams ui_search ui_transcript)
