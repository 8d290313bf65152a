#include "ui/approvals/rule_page.h"

#include "core/approvals/rule_file.h"
#include "core/desk/desk.h"
#include "ui/approvals/parts.h"
#include "ui/requests/code_box.h"
#include "ui/widgets/buttons.h"

#include <QCheckBox>
#include <QLineEdit>

namespace sightglass {
namespace {

QLayout *labelled(const QString &name, QWidget *field)
{
    field->setAccessibleName(name);
    return column({6}, {heading(name), field});
}

} // namespace

RulePage::RulePage(Desk &desk)
    : DetailPage({})
    , m_desk(desk)
    , m_effect(new Segments)
    , m_connection(new QLineEdit)
    , m_agent(new QLineEdit)
    , m_tool(new QLineEdit)
    , m_arguments(new CodeBox(CodeBox::Use::EditJson, {}))
    , m_isOn(new QCheckBox(tr("Switched on")))
    , m_save(makeAction(this, tr("Save rule"), QKeySequence::Save))
    , m_remove(makeAction(this, tr("Delete rule")))
    , m_removeButton(textButton(m_remove, ButtonKind::Danger))
{
    m_effect->add(int(ApprovalRule::Effect::Allow), tr("Allow"));
    m_effect->add(int(ApprovalRule::Effect::Deny), tr("Deny"));
    const QString help =
        tr("* stands for any text, and \"*\" alone for any value. A rule allows only calls whose "
           "arguments it all names, unless it has \"*\": \"*\". Denying wins. A rule decides "
           "the requests that come after it is saved.");
    setContent(widgetOf(column({16, {0, 24, 0, 24}},
                               {row({}, {m_effect, Stretch{}, m_isOn}),
                                labelled(tr("Connection"), m_connection), labelled(tr("Agent"), m_agent),
                                labelled(tr("Tool"), m_tool), labelled(tr("Argument pattern"), m_arguments),
                                paragraph(help, Type::Secondary, Color::Faint), Stretch{}})));
    setBar(row({8, {24, 14, 24, 14}},
               {Grow{m_status}, m_removeButton, textButton(m_save, ButtonKind::Primary)}));
    setFocusProxy(m_arguments);

    for (const QLineEdit *field : {m_connection, m_agent, m_tool})
        connect(field, &QLineEdit::textChanged, this, &RulePage::refresh);
    connect(m_arguments, &CodeBox::textChanged, this, &RulePage::refresh);
    connect(m_effect, &Segments::chosen, this, &RulePage::refresh);
    connect(m_isOn, &QCheckBox::clicked, this, &RulePage::switchOn);
    connect(m_save, &QAction::triggered, this, &RulePage::save);
    connect(m_remove, &QAction::triggered, this, &RulePage::remove);
}

void RulePage::present(size_t index)
{
    m_index = index;
    fill(m_desk.rules()[index]);
}

void RulePage::propose(const ApprovalRule &rule)
{
    m_index.reset();
    fill(rule);
}

void RulePage::fill(const ApprovalRule &rule)
{
    setTrail(tr("Rules"), m_index ? lineOf(rule.description()) : tr("New rule"));
    m_remove->setText(m_index ? tr("Delete rule") : tr("Cancel"));
    setButtonKind(m_removeButton, m_index ? ButtonKind::Danger : ButtonKind::Outlined);
    m_effect->setCurrent(int(rule.effect));
    m_connection->setText(QString::fromStdString(rule.connection));
    m_agent->setText(QString::fromStdString(rule.agent));
    m_tool->setText(QString::fromStdString(rule.tool));
    m_arguments->setJson(rule.arguments);
    m_isOn->setChecked(rule.isEnabled);
    refresh();
}

Result<ApprovalRule> RulePage::rule() const
{
    const Result<Json> arguments = m_arguments->json();
    if (!arguments)
        return arguments.error();
    return ruleFrom(toJson(
        ApprovalRule{ApprovalRule::Effect(m_effect->current()), m_connection->text().trimmed().toStdString(),
                     m_agent->text().trimmed().toStdString(), m_tool->text().trimmed().toStdString(),
                     arguments->exists() ? *arguments : nullptr, m_isOn->isChecked()}));
}

void RulePage::refresh()
{
    const Result<ApprovalRule> edited = rule();
    m_status->setText(edited ? QString() : QString::fromStdString(edited.error().message));
    m_save->setEnabled(edited && (!m_index || *edited != m_desk.rules()[*m_index]));
}

void RulePage::save()
{
    std::vector<ApprovalRule> rules = m_desk.rules();
    const size_t index = m_index.value_or(rules.size());
    rules.resize(std::max(rules.size(), index + 1));
    rules[index] = *rule();
    m_desk.setRules(std::move(rules));
    emit saved(index);
}

void RulePage::remove()
{
    if (const std::optional<size_t> index = std::exchange(m_index, {})) {
        std::vector<ApprovalRule> rules = m_desk.rules();
        rules.erase(rules.begin() + std::ptrdiff_t(*index));
        m_desk.setRules(std::move(rules));
    }
    emit closed();
}

// Switching a rule off must not wait for Save.
void RulePage::switchOn(bool isOn)
{
    if (m_index) {
        std::vector<ApprovalRule> rules = m_desk.rules();
        rules[*m_index].isEnabled = isOn;
        m_desk.setRules(std::move(rules));
    }
    refresh();
}

} // namespace sightglass
