#pragma once

#include <QStringList>

// JSON-RPC lines of the session "s", in the loose JSON of story.h.
namespace sightglass::test::acp {

inline QString request(int id, const QString &method, const QString &params)
{
    return QString("{jsonrpc:'2.0',id:%1,method:'%2',params:{%3}}").arg(id).arg(method, params);
}

inline QString result(int id, const QString &members = {})
{
    return QString("{jsonrpc:'2.0',id:%1,result:{%2}}").arg(id).arg(members);
}

inline QString failure(int id, int code, const QString &members)
{
    return QString("{jsonrpc:'2.0',id:%1,error:{code:%2,%3}}").arg(id).arg(code).arg(members);
}

inline QString update(const QString &kind, const QString &members, const QString &session = "s")
{
    return QString("{jsonrpc:'2.0',method:'session/"
                   "update',params:{sessionId:'%1',update:{sessionUpdate:'%2',%3}}}")
        .arg(session, kind, members);
}

inline QString chunk(const QString &text, const QString &kind = "agent_message", const QString &session = "s")
{
    return update(kind + "_chunk", "content:{type:'text',text:'" + text + "'}", session);
}

inline QString prompt(int id, const QString &text, const QString &session = "s")
{
    return request(id, "session/prompt",
                   "sessionId:'" + session + "',prompt:[{type:'text',text:'" + text + "'}]");
}

inline QString stopped(int id, const QString &reason = "end_turn")
{
    return result(id, "stopReason:'" + reason + "'");
}

/// In Gemini CLI's order, with "always" first.
inline const QString usualOptions = "{optionId:'ever',name:'Always',kind:'allow_always'},"
                                    "{optionId:'yes',name:'Allow',kind:'allow_once'},"
                                    "{optionId:'no',name:'Reject',kind:'reject_once'}";

inline QString permission(int id, const QString &call, const QString &options = usualOptions)
{
    return request(id, "session/request_permission",
                   "sessionId:'s',toolCall:{" + call + "},options:[" + options + "]");
}

inline const QString modes =
    "modes:{currentModeId:'ask',availableModes:[{id:'ask',name:'Ask'},{id:'yolo',name:'YOLO'}]}";

} // namespace sightglass::test::acp
