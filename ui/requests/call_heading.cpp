#include "ui/requests/call_heading.h"

#include "ui/requests/change_blocks.h"
#include "ui/requests/text_labels.h"

namespace sightglass {
namespace {

CallHeading headingOf(CallKind kind)
{
    switch (kind) {
    case CallKind::Read:
        return {Icon::File, QObject::tr("Read")};
    case CallKind::Edit:
        return {Icon::Pencil, QObject::tr("Edit")};
    case CallKind::Delete:
        return {Icon::Trash, QObject::tr("Delete")};
    case CallKind::Move:
        return {Icon::CornerDownRight, QObject::tr("Move")};
    case CallKind::Search:
        return {Icon::Search, QObject::tr("Search")};
    case CallKind::Execute:
        return {Icon::Terminal, QObject::tr("Run")};
    case CallKind::Think:
        return {Icon::Brain, QObject::tr("Think")};
    case CallKind::Fetch:
        return {Icon::Download, QObject::tr("Fetch")};
    case CallKind::Other:
        break;
    }
    return {};
}

std::string filesOf(const CallFacts &facts)
{
    const bool isAboutFiles =
        facts.kind == CallKind::Read || facts.kind == CallKind::Edit || facts.kind == CallKind::Delete;
    const Json none;
    std::string names;
    for (const Json &place : (facts.changes.size() > 0 ? facts.changes
                              : isAboutFiles           ? facts.places
                                                       : none)
                                 .items())
        names += (names.empty() ? "" : ", ") + placeText(place);
    return names;
}

} // namespace

QString CallHeading::text() const
{
    return QStringList{verb, subject, tally}.join(u' ').simplified();
}

CallHeading headingOf(std::string_view tool, const CallFacts &facts)
{
    CallHeading heading = headingOf(facts.kind);
    // A call without a name goes by its kind, and this one says nothing.
    if (heading.verb.isEmpty() && tool == nameOf(CallKind::Other) && !facts.title.empty())
        heading.verb = QObject::tr("Tool");
    heading.verbIsName = heading.verb.isEmpty();
    if (heading.verbIsName)
        heading.verb = lineOf(tool);
    else if (facts.changes.size() == 1 && !facts.changes.at(0)["before"].exists())
        heading.verb = QObject::tr("Create");
    const std::string files = filesOf(facts);
    if (!files.empty() || !heading.verbIsName || facts.title != tool)
        heading.subject = lineOf(files.empty() ? facts.title : files);
    heading.tally = tallyOf(facts.changes);
    return heading;
}

std::string placeText(const Json &place)
{
    return place["path"].string() + (place["line"].isNumber() ? ':' + place["line"].toText() : "");
}

} // namespace sightglass
