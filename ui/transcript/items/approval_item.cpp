#include "core/approvals/choice.h"
#include "core/approvals/options.h"
#include "ui/requests/call_heading.h"
#include "ui/requests/marked_text.h"
#include "ui/requests/text_labels.h"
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
    QStringList names;
    for (const Question::Action &action : question.actions) {
        const CallHeading heading = headingOf(action.name, action.facts);
        names.append((heading.verb + ' ' + heading.subject).trimmed());
    }
    names.removeAll(QString());
    return names.isEmpty() ? lineOfMarkdown(question.prompt) : names.join(", ");
}

/// For each of the actions that were to be approved; empty if there is no answer, or no action.
std::vector<Choice> choicesMadeIn(const Row &row)
{
    const Question &question = row.as<ApprovalRow>()->question;
    if (question.kind != Question::Kind::Approval || question.actions.empty() || row.text.empty())
        return {};
    return choicesIn(question, Json::parseOrAbsent(row.text.read()));
}

bool wasEdited(const Row &row)
{
    return std::ranges::count(choicesMadeIn(row), Choice::Kind::Edit, &Choice::kind) > 0;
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
            blocks = requestBlocks(row);
        if (face.fold == Fold::Open && !row.text.empty())
            blocks.push_back(dataBlock(tr("Answer sent"), row.text.read(), presentation()));
        body.setBlocks(std::move(blocks));
        return face;
    }

    Face waitingFace(const Question &question) const
    {
        Face face =
            card({.icon = question.kind == Question::Kind::Breakpoint ? Icon::Pause : Icon::ShieldAlert,
                  .iconColor = Color::Warning,
                  .title = titleOf(question.kind),
                  .detail = question.actions.empty() ? QString() : subjectOf(question),
                  .detailType = Type::Code,
                  .detailColor = Color::Tool});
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
                                                     : answerText(row),
                          .detail = subjectOf(approval.question),
                          .detailType = approval.question.actions.empty() ? Type::Interface : Type::Data,
                          .note = row.endedAt > 0 ? timeText(row.endedAt) : QString()});
        face.fold = presentation().fold(false);
        if (presentation().ruleNote.kind == RuleNote::Kind::Decided)
            face.header.pill = Pill{tr("By a rule"), Color::Accent, Icon::ListChecks};
        else if (presentation().ruleNote.kind == RuleNote::Kind::Overruled)
            face.header.pill = Pill{tr("Rule overruled"), Color::Warning, Icon::ListChecks};
        if (approval.verdict == Answer::Kind::Reject) {
            face.header.icon = Icon::CircleX;
            face.header.iconColor = Color::Danger;
        } else if (approval.verdict && approval.verdict != Answer::Kind::Dismiss) {
            face.header.icon = Icon::CircleCheck;
            face.header.iconColor = Color::Success;
        }
        return face;
    }

    std::vector<Block> requestBlocks(const Row &row) const
    {
        const Question &question = row.as<ApprovalRow>()->question;
        const std::vector<Choice> choices = choicesMadeIn(row);
        const Room room = roomIn(presentation());
        std::vector<Block> blocks = ruleBlocks();
        std::ranges::move(markedMarkdown(question.prompt), std::back_inserter(blocks));
        for (size_t part = 0; part < partCountOf(question); ++part) {
            if (question.actions.size() > 1)
                appendMarked(blocks.emplace_back().texts.emplace_back(), question.actions[part].name,
                             {.bold = true, .code = true});
            std::ranges::move(partBlocks(question, part, room), std::back_inserter(blocks));
            if (part < choices.size() && choices[part].kind == Choice::Kind::Edit) {
                const Question::Action &action = question.actions[part];
                std::ranges::move(editBlocks(action.name, action.arguments, choices[part].value, room),
                                  std::back_inserter(blocks));
            }
        }
        return blocks;
    }

    std::vector<Block> ruleBlocks() const
    {
        const auto &[kind, rules] = presentation().ruleNote;
        std::vector<Block> blocks;
        for (const std::string &rule : rules) {
            if (kind == RuleNote::Kind::Denied)
                blocks.push_back(warningBlock(denialText(rule)));
            else if (kind == RuleNote::Kind::Decided)
                blocks.push_back(plainBlock(tr("The rule “%1” decided this.").arg(lineOf(rule))));
            else
                blocks.push_back(plainBlock(tr("The rule “%1” was overruled.").arg(lineOf(rule))));
        }
        return blocks;
    }

    /// An answer that the agent has named, such as "Always allow", goes by that name.
    static QString answerText(const Row &row)
    {
        const ApprovalRow &approval = *row.as<ApprovalRow>();
        if (approval.question.kind == Question::Kind::Breakpoint
            && Json::parseOrAbsent(row.text.read())["edit"].exists())
            return tr("%1 with an edited state").arg(verdictText(*approval.verdict));
        const bool isNamed =
            approval.verdict == Answer::Kind::Respond && !namedOptionsOf(approval.question.interrupt).empty();
        const QString name =
            isNamed ? lineOf(Json::parseOrAbsent(row.text.read())["label"].string()) : QString();
        return name.isEmpty() ? verdictText(*approval.verdict) : tr("Chose “%1”").arg(name);
    }

    static QString titleOf(Question::Kind kind)
    {
        if (kind == Question::Kind::Approval)
            return tr("Approval needed");
        if (kind == Question::Kind::Breakpoint)
            return tr("Breakpoint");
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
        case Answer::Kind::Continue:
            return tr("Continued");
        case Answer::Kind::Step:
            return tr("Stepped");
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
