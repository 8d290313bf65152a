#include "ui/approvals/rule_page.h"

#include "core/approvals/rule_file.h"
#include "core/inbox/approval_service.h"
#include "core/journal/clock.h"
#include "ui/approvals/parts.h"
#include "ui/approvals/rule_preview_view.h"
#include "ui/requests/code_box.h"
#include "ui/widgets/buttons.h"

#include <QCheckBox>
#include <QLineEdit>

namespace sightglass {
namespace {

// An item of the expiry has one of these two, in milliseconds, or neither for "Never".
constexpr int momentRole = Qt::UserRole;
constexpr int durationRole = Qt::UserRole + 1;

QLayout *labelled(const QString &name, QWidget *field)
{
    field->setAccessibleName(name);
    return column({6}, {heading(name), field});
}

} // namespace

RulePage::RulePage(ApprovalService &approvals)
    : DetailPage({})
    , m_approvals(approvals)
    , m_effect(new Segments)
    , m_connection(new QLineEdit)
    , m_agent(new QLineEdit)
    , m_tool(new QLineEdit)
    , m_arguments(new CodeBox(CodeBox::Use::EditJson, {}))
    , m_isForThread(new QCheckBox(tr("Only for this thread")))
    , m_coversOtherClients(new QCheckBox(tr("Also for runs that other clients start")))
    , m_expiry(new Dropdown)
    , m_isOn(new QCheckBox(tr("Switched on")))
    , m_preview(new RulePreviewView(approvals))
    , m_save(makeAction(this, tr("Save rule"), QKeySequence::Save))
    , m_remove(makeAction(this, tr("Delete rule")))
    , m_removeButton(textButton(m_remove, ButtonKind::Danger))
{
    m_effect->add(int(ApprovalRule::Effect::Allow), tr("Allow"));
    m_effect->add(int(ApprovalRule::Effect::Deny), tr("Deny"));
    const QString help =
        tr("\"*\" alone is any value. To allow, a star within a text stands for plain words only, and every "
           "argument must be named, or be covered by \"*\": \"*\". To deny, the spelling does not matter. "
           "Denying wins. A rule decides the requests that come after it is saved.");
    QLayout *reach =
        column({8}, {heading(tr("Where it applies")), row({8}, {m_isForThread, Grow{m_threadName}}),
                     row({}, {m_coversOtherClients, Stretch{}}), Stretch{}});
    setContent(widgetOf(column(
        {16, {0, 24, 0, 24}},
        {row({}, {m_effect, Stretch{}, m_isOn}),
         row({12}, {labelled(tr("Connection"), m_connection), labelled(tr("Agent"), m_agent),
                    labelled(tr("Tool"), m_tool)}),
         labelled(tr("Argument pattern"), m_arguments), paragraph(help, Type::Secondary, Color::Faint),
         row({12}, {Grow{widgetOf(reach)}, column({}, {labelled(tr("Expires"), m_expiry), Stretch{}})}),
         m_preview, Stretch{}})));
    m_expiry->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    setBar(row({8, {24, 14, 24, 14}},
               {Grow{m_status}, m_removeButton, textButton(m_save, ButtonKind::Primary)}));
    setFocusProxy(m_arguments);

    for (const QLineEdit *field : {m_connection, m_agent, m_tool})
        connect(field, &QLineEdit::textChanged, this, &RulePage::refresh);
    connect(m_arguments, &CodeBox::textChanged, this, &RulePage::refresh);
    connect(m_effect, &Segments::chosen, this, &RulePage::refresh);
    connect(m_isForThread, &QCheckBox::clicked, this, &RulePage::refresh);
    connect(m_coversOtherClients, &QCheckBox::clicked, this, &RulePage::refresh);
    connect(m_expiry, &QComboBox::currentIndexChanged, this, &RulePage::refresh);
    connect(m_isOn, &QCheckBox::clicked, this, &RulePage::switchOn);
    connect(m_save, &QAction::triggered, this, &RulePage::save);
    connect(m_remove, &QAction::triggered, this, &RulePage::remove);
}

void RulePage::present(size_t index)
{
    m_index = index;
    const ApprovalRule &rule = m_approvals.rules()[index];
    fill(rule, rule.threadId, {});
}

void RulePage::propose(const ApprovalRule &rule, ApprovalId origin)
{
    m_index.reset();
    const PendingApproval *pending = m_approvals.queue().find(origin);
    fill(rule, pending ? pending->threadId : "", pending ? pending->threadTitle : "");
}

void RulePage::fill(const ApprovalRule &rule, const std::string &threadId, const std::string &threadTitle)
{
    setTrail(tr("Rules"), m_index ? lineOf(rule.description()) : tr("New rule"));
    m_remove->setText(m_index ? tr("Delete rule") : tr("Cancel"));
    setButtonKind(m_removeButton, m_index ? ButtonKind::Danger : ButtonKind::Outlined);
    m_effect->setCurrent(int(rule.effect));
    m_connection->setText(QString::fromStdString(rule.connection));
    m_agent->setText(QString::fromStdString(rule.agent));
    m_tool->setText(QString::fromStdString(rule.tool));
    m_arguments->setJson(rule.arguments);
    m_threadId = threadId;
    m_isForThread->setChecked(!rule.threadId.empty());
    m_isForThread->setVisible(!threadId.empty());
    m_threadName->showText(lineOf(threadTitle.empty() ? threadId : threadTitle));
    m_coversOtherClients->setChecked(rule.coversOtherClients);
    fillExpiry(rule);
    m_isOn->setChecked(rule.isEnabled);
    refresh();
}

void RulePage::fillExpiry(const ApprovalRule &rule)
{
    m_expiry->clear();
    if (rule.expiresAt > 0) {
        const QString moment = rule.hasExpired(currentTime()) ? tr("Expired at %1") : tr("At %1");
        m_expiry->addItem(moment.arg(momentText(rule.expiresAt)));
        m_expiry->setItemData(0, rule.expiresAt, momentRole);
    }
    m_expiry->addItem(tr("Never"));
    constexpr double hour = 3'600'000;
    const std::pair<QString, int> spans[] = {{tr("In 1 hour"), 1},
                                             {tr("In 8 hours"), 8},
                                             {tr("In 1 day"), 24},
                                             {tr("In 7 days"), 7 * 24},
                                             {tr("In 30 days"), 30 * 24}};
    for (const auto &[text, hours] : spans) {
        m_expiry->addItem(text);
        m_expiry->setItemData(m_expiry->count() - 1, hours * hour, durationRole);
    }
}

Result<ApprovalRule> RulePage::rule() const
{
    const Result<Json> arguments = m_arguments->json();
    if (!arguments)
        return arguments.error();
    const double duration = m_expiry->currentData(durationRole).toDouble();
    const ApprovalRule rule{.effect = ApprovalRule::Effect(m_effect->current()),
                            .connection = m_connection->text().trimmed().toStdString(),
                            .agent = m_agent->text().trimmed().toStdString(),
                            .tool = m_tool->text().trimmed().toStdString(),
                            .arguments = arguments->exists() ? *arguments : nullptr,
                            .isEnabled = m_isOn->isChecked(),
                            .threadId = m_isForThread->isChecked() ? m_threadId : "",
                            .coversOtherClients = m_coversOtherClients->isChecked(),
                            .expiresAt = duration > 0 ? currentTime() + duration
                                                      : m_expiry->currentData(momentRole).toDouble(),
                            .savedAt = m_index ? m_approvals.rules()[*m_index].savedAt : 0};
    const Result<ApprovalRule> checked = ruleFrom(toJson(rule));
    return checked ? Result(rule) : checked.error();
}

void RulePage::refresh()
{
    const Result<ApprovalRule> edited = rule();
    m_status->setText(edited ? QString() : QString::fromStdString(edited.error().message));
    m_save->setEnabled(edited && (!m_index || *edited != m_approvals.rules()[*m_index]));
    m_preview->setRule(edited ? std::optional(*edited) : std::nullopt);
}

void RulePage::save()
{
    std::vector<ApprovalRule> rules = m_approvals.rules();
    const size_t index = m_index.value_or(rules.size());
    rules.resize(std::max(rules.size(), index + 1));
    rules[index] = *rule();
    m_approvals.setRules(std::move(rules));
    present(index);
    emit saved(index);
}

void RulePage::remove()
{
    if (const std::optional<size_t> index = std::exchange(m_index, {})) {
        std::vector<ApprovalRule> rules = m_approvals.rules();
        rules.erase(rules.begin() + std::ptrdiff_t(*index));
        m_approvals.setRules(std::move(rules));
    }
    emit closed();
}

// Switching a rule off must not wait for Save.
void RulePage::switchOn(bool isOn)
{
    if (m_index) {
        std::vector<ApprovalRule> rules = m_approvals.rules();
        rules[*m_index].isEnabled = isOn;
        m_approvals.setRules(std::move(rules));
    }
    refresh();
}

} // namespace sightglass
