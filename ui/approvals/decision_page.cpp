#include "ui/approvals/decision_page.h"

#include "core/approvals/visible_text.h"
#include "ui/approvals/parts.h"
#include "ui/requests/call_blocks.h"
#include "ui/requests/code_box.h"
#include "ui/requests/document_view.h"
#include "ui/requests/marked_text.h"

#include <QDateTime>

namespace sightglass {
namespace {

void addFact(QBoxLayout &facts, const QString &name, std::string_view value)
{
    if (value.empty())
        return;
    auto *label = new Label(Type::Interface, Color::Faint, name);
    followTheme(label, [label] { label->setFixedWidth(theme().px(100)); });
    facts.addLayout(row({12}, {column({}, {label, Stretch{}}), Grow{paragraph(visibleText(value))}}));
}

void addBlocks(QBoxLayout &sheet, const QString &name, DocumentView::Source source)
{
    auto view = std::make_unique<DocumentView>(name, std::move(source));
    if (!view->document().isEmpty())
        sheet.addLayout(column({8}, {heading(name), view.release()}));
}

void addJson(QBoxLayout &sheet, const QString &name, const Json &value)
{
    if (!value.exists())
        return;
    auto *box = new CodeBox(CodeBox::Use::ShowJson, name);
    box->setJson(value);
    sheet.addLayout(column({8}, {heading(name), box}));
}

} // namespace

DecisionPage::DecisionPage(const QList<QAction *> &headerActions)
    : DetailPage(headerActions)
{
}

void DecisionPage::present(const Decision &decision)
{
    if (std::exchange(m_decision, decision) == decision)
        return;
    auto *verdict = new PillLabel;
    auto *result = new PillLabel;
    QBoxLayout *facts = column({8}, {});
    auto *title = new Label(Type::PageTitle, Color::Text,
                            decision.tool.empty() ? titleOf(decision) : lineOf(decision.tool));
    QBoxLayout *sheet = column({20, {0, 24, 0, 24}}, {row({12}, {title, verdict, result, Stretch{}}), facts});
    QWidget *content = widgetOf(sheet);
    verdict->setPill(decision.choice ? pillOf(decision.choice) : Pill());
    result->setPill(pillOf(decision.delivery));

    addFact(*facts, tr("Time"),
            QDateTime::fromMSecsSinceEpoch(decision.at).toString("yyyy-MM-dd HH:mm:ss t").toStdString());
    addFact(*facts, tr("Person"), decision.person);
    addFact(*facts, tr("Rule"), decision.rule);
    addFact(*facts, tr("Overruled"), decision.overruledRule);
    addFact(*facts, tr("Tool sent"), decision.choice ? decision.choice->tool : "");
    addFact(*facts, tr("Reason"), decision.choice ? decision.choice->reason : "");
    addFact(*facts, tr("Result"), decision.detail);
    addFact(*facts, tr("Connection"), decision.address);
    addFact(*facts, tr("Run"), decision.runId);
    addBlocks(*sheet, tr("Request"), [decision](bool) { return markedMarkdown(decision.prompt); });
    const auto asked = [decision](bool showsAll) {
        return argumentBlocks(decision.tool, decision.asked, {linesOnAPage, showsAll});
    };
    if (!decision.tool.empty())
        addBlocks(*sheet, tr("Arguments asked for"), asked);
    if (decision.choice && decision.choice->kind == Choice::Kind::Edit) {
        addBlocks(*sheet, tr("Edits"), [decision](bool showsAll) {
            return editBlocks(decision.tool, decision.asked, decision.choice->value,
                              {linesOnAPage, showsAll});
        });
    }
    addJson(*sheet,
            decision.delivery == DeliveryStage::NotSent ? tr("Response that was not sent")
                                                        : tr("Response sent"),
            decision.response);
    // Of a question, the answer is what is looked up.
    if (decision.tool.empty())
        addBlocks(*sheet, tr("Sent with the question"), asked);
    sheet->addStretch(1);
    setTrail(lineOf(decision.agent), titleOf(decision));
    setContent(content);
}

} // namespace sightglass
