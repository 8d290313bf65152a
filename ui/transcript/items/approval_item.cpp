#include "core/approvals/choice.h"
#include "core/approvals/visible_text.h"
#include "ui/transcript/items/items.h"

#include <QDateTime>
#include <QLocale>

namespace sightglass {
namespace {

/// The time of day, with the date unless that is today's.
QString timeText(double unixMilliseconds)
{
    constexpr double year9999 = 253'370'764'800'000;
    const QDateTime time = QDateTime::fromMSecsSinceEpoch(qint64(std::min(unixMilliseconds, year9999)));
    return QLocale().toString(time, time.date() == QDate::currentDate() ? u"HH:mm:ss" : u"d MMM yyyy, HH:mm");
}

/// What was asked, in a few words.
QString subjectOf(const Question &question)
{
    std::string names;
    for (const Question::Action &action : question.actions)
        names += (names.empty() ? "" : ", ") + action.name;
    return openingOf(names.empty() ? question.prompt : names);
}

bool wasEdited(const Row &row)
{
    const Question &question = row.as<ApprovalRow>()->question;
    return question.kind == Question::Kind::Approval
        && std::ranges::count(choicesIn(question, Json::parseOrAbsent(row.text)), Choice::Kind::Edit,
                              &Choice::kind)
               > 0;
}

class ApprovalItem : public Item
{
    Face present(const Row &row, Document &body, RowChange) override
    {
        const ApprovalRow &approval = *row.as<ApprovalRow>();
        const bool isWaiting = row.progress == Progress::Active && !approval.verdict;
        Face face = isWaiting ? waitingFace(approval.question) : settledFace(row);

        std::vector<Block> blocks;
        if (face.fold != Fold::Closed)
            blocks = requestBlocks(approval.question);
        if (face.fold == Fold::Open && !row.text.empty())
            blocks.push_back(plainDataBlock(tr("Answer sent"), row.text));
        body.setBlocks(std::move(blocks));
        return face;
    }

    Face waitingFace(const Question &question) const
    {
        Face face =
            card({.icon = Icon::ShieldAlert, .iconColor = Color::Warning, .title = titleOf(question.kind)});
        face.edge = mix(face.fill, theme().color(Color::Warning), 0.6);
        face.wantsForm = !presentation().readOnly && !presentation().heldAnswer;
        if (presentation().heldAnswer) {
            face.header.pill = Pill{verdictText(*presentation().heldAnswer), Color::Accent, Icon::Clock};
            face.header.note = tr("Sent once the other questions are answered");
        } else if (presentation().expired) {
            face.header.pill = Pill{tr("Expired"), Color::Danger, Icon::Clock};
            face.header.note = timeText(question.expiresAt);
        } else if (question.expiresAt > 0) {
            face.header.note = tr("Expires %1").arg(timeText(question.expiresAt));
        }
        return face;
    }

    Face settledFace(const Row &row) const
    {
        const ApprovalRow &approval = *row.as<ApprovalRow>();
        Face face = card({.icon = Icon::CircleDashed,
                          .title = !approval.verdict ? tr("Not answered")
                                 : wasEdited(row)    ? tr("Edited")
                                                     : verdictText(*approval.verdict),
                          .detail = subjectOf(approval.question),
                          .detailType = approval.question.actions.empty() ? Type::Interface : Type::Data,
                          .note = row.endedAt > 0 ? timeText(row.endedAt) : QString()});
        face.fold = presentation().fold(false);
        if (approval.verdict == Answer::Kind::Reject) {
            face.header.icon = Icon::CircleX;
            face.header.iconColor = Color::Danger;
        } else if (approval.verdict && approval.verdict != Answer::Kind::Dismiss) {
            face.header.icon = Icon::CircleCheck;
            face.header.iconColor = Color::Success;
        }
        return face;
    }

    std::vector<Block> requestBlocks(const Question &question) const
    {
        std::vector<Block> blocks;
        if (!question.prompt.empty())
            blocks.push_back(plainBlock(visibleText(question.prompt)));
        for (const Question::Action &action : question.actions) {
            if (!action.description.empty() && action.description != question.prompt)
                blocks.push_back(plainBlock(visibleText(action.description)));
            const std::string arguments = action.arguments.exists() ? action.arguments.toText() : "{}";
            blocks.push_back(plainDataBlock(visibleText(action.name), arguments));
            blocks.back().labelIsName = true;
        }
        if (question.details.exists())
            blocks.push_back(plainDataBlock(tr("Details"), question.details.toText()));
        return blocks;
    }

    /// With its hidden characters spelled out.
    Block plainDataBlock(const QString &label, std::string_view data) const
    {
        Block block = dataBlock(label, data, presentation());
        for (Text &line : block.texts)
            line.string = visibleText(line.string.toStdString());
        return block;
    }

    static QString titleOf(Question::Kind kind)
    {
        if (kind == Question::Kind::Approval)
            return tr("Approval needed");
        return kind == Question::Kind::ToolResult ? tr("Tool result needed") : tr("Answer needed");
    }

    static QString verdictText(Answer::Kind kind)
    {
        switch (kind) {
        case Answer::Kind::Approve:
            return tr("Approved");
        case Answer::Kind::Reject:
            return tr("Rejected");
        case Answer::Kind::Respond:
            return tr("Answered");
        case Answer::Kind::Dismiss:
            return tr("Dismissed");
        }
        return {};
    }
};

} // namespace

std::unique_ptr<Item> makeApprovalItem()
{
    return std::make_unique<ApprovalItem>();
}

} // namespace sightglass
