#include "tests/support/surfaces/envelopes.h"

namespace sightglass::test {
namespace {

QString envelope(const QString &operation, const QString &members)
{
    return "{version:'v0.9'," + operation + ":{surfaceId:'s'" + (members.isEmpty() ? "" : ',' + members)
         + "}}";
}

} // namespace

QString creation(const QString &members)
{
    return envelope("createSurface", members);
}

QString components(const QString &list)
{
    return envelope("updateComponents", "components:[" + list + ']');
}

QString dataUpdate(const QString &path, const QString &value)
{
    return envelope("updateDataModel", "path:'" + path + '\'' + (value.isEmpty() ? "" : ",value:" + value));
}

QString surfaceOf(const QString &componentList, const QString &data)
{
    return creation() + ',' + components(componentList) + (data.isEmpty() ? "" : ',' + dataUpdate("/", data));
}

QString activity(const QString &envelopes, const QString &id)
{
    return "ACTIVITY_SNAPSHOT messageId:'" + id + "',activityType:'a2ui-surface',content:{a2ui_operations:["
         + envelopes + "]};";
}

QString escaped(const QString &loose)
{
    return QString::fromStdString(jsonText(loose)).replace('"', '`');
}

} // namespace sightglass::test
