#pragma once

#include <QString>

// Parts of a story (see story.h) in the AI SDK's chunks.
namespace sightglass::test::chunks {

inline const QString done = "!data: [DONE]\n\n;";
inline const QString finish = "finish;" + done;

inline QString user(const QString &id, const QString &text)
{
    return QString("{id:'%1',role:'user',parts:[{type:'text',text:'%2'}]}").arg(id, text);
}

inline QString request(const QString &messages)
{
    return "REQUEST id:'chat',messages:[" + messages + "];";
}

inline QString text(const QString &words)
{
    return "text-start id:'0';text-delta id:'0',delta:'" + words + "';text-end id:'0';";
}

inline QString call(const QString &id, const QString &input = "{}")
{
    return QString("tool-input-available toolCallId:'%1',toolName:'t',input:%2;").arg(id, input);
}

inline QString output(const QString &id, const QString &members = "output:'ok'")
{
    return QString("tool-output-available toolCallId:'%1',%2;").arg(id, members);
}

/// A call, and the request for its approval under the id "a" + `id`.
inline QString approval(const QString &id, const QString &members = {})
{
    return call(id, "{path:'x'}")
         + QString("tool-approval-request toolCallId:'%1',approvalId:'a%1'%2;").arg(id, members);
}

} // namespace sightglass::test::chunks
