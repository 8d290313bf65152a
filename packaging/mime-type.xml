<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-sightglass-recording">
    <comment>Sightglass recording</comment>
    <sub-class-of type="text/plain"/>
    <icon name="sightglass"/>
    <glob pattern="*.sightglass"/>
    <magic priority="60">
      <match type="string" offset="0" value="{&quot;sightglass&quot;:"/>
    </magic>
  </mime-type>
</mime-info>
