sightglass_test(transcript_view USES widgets LINKS ui_transcript)
