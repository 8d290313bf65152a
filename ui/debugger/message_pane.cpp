#include "ui/debugger/message_pane.h"

#include "ui/chat/problem_detail.h"
#include "ui/debugger/message_model.h"
#include "ui/widgets/buttons.h"
#include "ui/widgets/entry_list.h"
#include "ui/widgets/json_view.h"
#include "ui/widgets/layout.h"

#include <QCheckBox>
#include <QPlainTextEdit>
#include <QScopedValueRollback>
#include <QSplitter>

namespace sightglass {

MessagePane::MessagePane(DebugSession &session)
    : SessionPane(session)
    , m_model(new MessageModel(session.timeline(), this))
    , m_list(new EntryList(m_model))
    , m_json(new JsonView)
    , m_text(dataBox(tr("Line")))
    , m_copy(makeAction(this, tr("Copy the line"), {}, Icon::Copy))
{
    m_list->setAccessibleName(tr("Messages"));
    m_list->setUniformItemSizes(true);
    m_list->setContentsMargins(8, 0, 8, 0);
    m_json->setAccessibleName(tr("Request and response"));
    auto *notifications = new QCheckBox(tr("Notifications"));
    notifications->setChecked(true);
    auto *splitter = new QSplitter(Qt::Vertical);
    splitter->addWidget(m_list);
    splitter->addWidget(
        new Pane(Color::Canvas, Qt::TopEdge, column({0, {0, 4, 0, 0}}, {Grow{m_json}, Grow{m_text}})));
    splitter->setSizes({QWIDGETSIZE_MAX, QWIDGETSIZE_MAX});
    setLayout(column(
        {}, {row({8, {16, 2, 8, 2}}, {notifications, Stretch{}, iconButton(m_copy)}), Grow{splitter}}));

    connect(notifications, &QCheckBox::toggled, this, [this](bool isChecked) {
        m_model->setListsNotifications(isChecked);
        m_shownCursor.reset();
        refresh();
    });
    connect(m_list->selectionModel(), &QItemSelectionModel::currentRowChanged, this,
            [this](const QModelIndex &current) { choose(current.row()); });
    connect(m_copy, &QAction::triggered, this,
            [this] { copyBytes(timeline().textOf(m_model->messageAt(m_list->currentIndex().row()))); });
}

void MessagePane::refresh()
{
    m_model->catchUp();
    if (std::exchange(m_shownCursor, cursorPosition()) != cursorPosition() || session().isFollowing()) {
        const QScopedValueRollback selecting(m_isSelecting, true);
        m_list->setCurrentIndex(m_model->index(session().isFollowing() ? m_model->rowCount() - 1
                                                                       : m_model->rowAt(cursorPosition())));
    }
    present();
}

void MessagePane::choose(int row)
{
    if (m_isSelecting || row < 0)
        return;
    const Position position = m_model->messageAt(row).position;
    m_shownCursor = position;
    session().seek(position);
}

void MessagePane::present()
{
    const int row = m_list->currentIndex().row();
    m_copy->setEnabled(row >= 0);
    if (row < 0)
        return;
    const WireMessage &message = m_model->messageAt(row);
    if (const std::pair shown(message.index, message.partner.has_value());
        std::exchange(m_shown, shown) == shown)
        return;
    const auto jsonOf = [this](size_t index) {
        return Json::parseOrAbsent(timeline().textOf(timeline().messages()[index]));
    };
    const Json json = message.partner
                        ? Json::object({{"request", jsonOf(std::min(message.index, *message.partner))},
                                        {"response", jsonOf(std::max(message.index, *message.partner))}})
                        : jsonOf(message.index);
    m_json->reset(json);
    // Both do not fit, and the one that was chosen comes first.
    if (message.partner.value_or(message.index) < message.index)
        m_json->foldMember("request");
    m_json->setVisible(json.isObject());
    m_text->setVisible(!json.isObject());
    m_text->setPlainText(json.isObject() ? QString() : frameText(timeline().textOf(message)));
}

} // namespace sightglass
