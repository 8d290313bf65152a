<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>org.sightglass.Sightglass</id>
  <name>Sightglass</name>
  <summary>Chat with, approve and debug running AI agents</summary>
  <metadata_license>MIT</metadata_license>
  <project_license>MIT</project_license>
  <developer_name>The Sightglass authors</developer_name>
  <description>
    <p>
      Sightglass is a window onto agents that speak AG-UI, LangGraph, Google ADK, A2A, the Vercel AI SDK, Agent Relay or mngr,
      and onto coding agents that speak ACP.
      It needs no account, and a scripted demo agent is built in.
    </p>
    <ul>
      <li>A chat that shows text, reasoning, tool calls, steps and generative surfaces as they stream</li>
      <li>One queue for everything that waits for a decision, with rules and a log</li>
      <li>A debugger with time travel, a waterfall, and each fault of a stream named</li>
    </ul>
  </description>
  <launchable type="desktop-id">sightglass.desktop</launchable>
  <provides>
    <binary>sightglass</binary>
    <binary>sightglass-cli</binary>
    <mediatype>application/x-sightglass-recording</mediatype>
  </provides>
  <content_rating type="oars-1.1"/>
  <releases>
    <release version="0.2.0" date="2027-01-01"/>
  </releases>
</component>
