#include "ui/debugger/network_pane.h"

#include "core/json/text.h"
#include "core/threads/thread_session.h"
#include "ui/chat/problem_detail.h"
#include "ui/theme/wording.h"
#include "ui/widgets/buttons.h"
#include "ui/widgets/labels.h"
#include "ui/widgets/layout.h"
#include "ui/widgets/ticker.h"

#include <QComboBox>
#include <QDateTime>
#include <QPlainTextEdit>
#include <QScrollBar>

namespace sightglass {
namespace {

constexpr int nameWidth = 28;

QString tr(const char *text)
{
    return NetworkPane::tr(text);
}

QString fact(const QString &name, const QString &value)
{
    return value.isEmpty() ? QString() : name.leftJustified(nameWidth - 1) + ' ' + value + '\n';
}

QString since(double start, double moment)
{
    return start > 0 && moment > 0 ? durationText(moment - start) : QString();
}

bool isOfProgram(const Exchange &exchange)
{
    return exchange.request.method == spawnMethod || exchange.request.method == standardErrorMethod;
}

QString titleOf(const Exchange &exchange)
{
    if (exchange.request.url.empty())
        return tr("A captured response");
    const QString status = exchange.response.status > 0 ? QString::number(exchange.response.status) : "–";
    return status + "  " + textOf(exchange.request.method) + ' ' + QUrl(textOf(exchange.request.url)).path();
}

QString endingOf(const Exchange &exchange)
{
    if (!exchange.end)
        return tr("Still open");
    if (exchange.end->how == Entry::End::How::Lost)
        return tr("Lost. %1").arg(textOf(exchange.end->reason));
    return exchange.end->how == Entry::End::How::Closed ? tr("Sightglass hung up")
         : isOfProgram(exchange)                        ? tr("The program ended it")
                                                        : tr("The server ended it");
}

QString timingOf(const Exchange &exchange)
{
    const QString status =
        exchange.response.status > 0 ? QString::number(exchange.response.status) : tr("No response");
    QString text = fact(tr("Status"), isOfProgram(exchange) ? QString() : status)
                 + fact(tr("Connection"), endingOf(exchange));
    if (exchange.startedAt > 0) {
        text += fact(tr("Headers after"), since(exchange.startedAt, exchange.respondedAt))
              + fact(tr("First byte after"), since(exchange.startedAt, exchange.firstByteAt))
              + fact(tr("First text after"), since(exchange.startedAt, exchange.firstTextAt))
              + fact(tr("In all"), since(exchange.startedAt, exchange.lastHeardAt))
              + fact(tr("Gaps of 1 s or more"), numberText(qint64(exchange.gapCount)))
              + fact(tr("Longest silence"), durationText(exchange.longestSilence))
              + fact(tr("Reads"), numberText(qint64(exchange.readCount)));
    } else {
        text += fact(tr("Timing"), tr("This capture has no times."));
    }
    return text + fact(tr("Keep-alives"), numberText(qint64(exchange.keepAliveCount)))
         + fact(tr("Received"), sizeText(exchange.bytes));
}

QString figuresOf(const Run &run)
{
    const auto count = [](const std::optional<int64_t> &tokens) {
        return tokens ? numberText(*tokens) : tr("Not reported");
    };
    const double seconds = run.firstTextAt > 0 ? (run.endedAt - run.firstTextAt) / 1000 : 0;
    const bool hasSpeed = run.usage.outputTokens && seconds > 0;
    return fact(tr("Run %1").arg(run.number), run.stoppedByUser ? tr("stopped")
                                              : run.outcome == Outcome::Truncated
                                                  ? tr("cut short")
                                                  : textOf(nameOf(run.outcome)))
         + fact(tr("Its first text after"), since(run.startedAt, run.firstTextAt))
         + fact(tr("Input tokens"), count(run.usage.inputTokens))
         + fact(tr("Output tokens"), count(run.usage.outputTokens))
         + fact(tr("Tokens per second"),
                hasSpeed ? QString::number(double(*run.usage.outputTokens) / seconds, 'f', 1) : QString());
}

QString sharesOf(const Exchange &exchange)
{
    std::vector<std::pair<std::string_view, Exchange::Share>> shares(exchange.shares.begin(),
                                                                     exchange.shares.end());
    std::ranges::stable_sort(shares, std::greater(), [](const auto &each) { return each.second.bytes; });
    QString text;
    for (const auto &[type, share] : shares)
        text += fact(textOf(type),
                     sizeText(share.bytes).rightJustified(9) + "  ×" + numberText(qint64(share.count)));
    return text;
}

QString messageOf(const QString &firstLine, const Headers &headers, std::string_view body)
{
    QString text = firstLine + '\n';
    for (const auto &[name, value] : headers)
        text += textOf(name) + ": " + textOf(value) + '\n';
    return text + (body.empty() ? QString() : '\n' + frameText(body).remove('\r').trimmed() + '\n');
}

} // namespace

NetworkPane::NetworkPane(DebugSession &session)
    : SessionPane(session)
    , m_exchanges(new QComboBox)
    , m_copy(makeAction(this, tr("Copy as curl"), {}, Icon::Copy))
    , m_hint(new Label(Type::Secondary, Color::Warning, {}, Label::Overflow::Wrap))
    , m_quiet(new Label(Type::Secondary, Color::Muted))
    , m_details(dataBox(tr("Request and response")))
    , m_ticker(new Ticker(this, std::chrono::seconds(1)))
{
    m_exchanges->setAccessibleName(tr("Request"));
    m_exchanges->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    connect(m_exchanges, &QComboBox::activated, this, &NetworkPane::present);
    connect(m_ticker, &Ticker::ticked, this, &NetworkPane::present);
    connect(m_copy, &QAction::triggered, this, [this] { copyBytes(curlCommandOf(requestOf(*chosen()))); });
    setLayout(
        column({6, {16, 8, 8, 8}}, {row({8}, {Grow{m_exchanges}, textButton(m_copy, ButtonKind::Outlined)}),
                                    m_hint, m_quiet, Grow{m_details}}));
}

void NetworkPane::refresh()
{
    listExchanges();
    if (std::exchange(m_shown, cursorPosition()) != cursorPosition() || m_exchanges->currentIndex() < 0) {
        // The last to carry events of its own, rather than the small requests around it.
        int index = -1;
        for (const Exchange &exchange : timeline().exchanges()) {
            if (index < 0
                || (exchange.position < cursorPosition()
                    && (exchange.isStream || !timeline().exchanges()[index].isStream
                        || exchange.response.status / 100 != 2)))
                index = int(exchange.index);
        }
        m_exchanges->setCurrentIndex(index);
    }
    present();
}

void NetworkPane::listExchanges()
{
    for (const Exchange &exchange : timeline().exchanges()) {
        const int index = int(exchange.index);
        if (index == m_exchanges->count())
            m_exchanges->addItem({}, -1);
        if (m_exchanges->itemData(index) != exchange.response.status) {
            m_exchanges->setItemData(index, exchange.response.status);
            m_exchanges->setItemText(index, titleOf(exchange));
        }
    }
}

void NetworkPane::present()
{
    const Exchange *exchange = chosen();
    m_copy->setEnabled(exchange && !exchange->request.url.empty() && !isOfProgram(*exchange));
    if (!exchange)
        return;
    m_hint->showText(
        exchange->seemsBuffered() && !isOfProgram(*exchange)
            ? tr("The text came in bursts after a wait, so a proxy may be buffering. Have the agent send "
                 "\"X-Accel-Buffering: no\", and turn compression off for the stream.")
            : QString());
    const bool isLive =
        !exchange->end && session().debugged().connection() && session().debugged().summary().isRunning();
    const double silence = double(QDateTime::currentMSecsSinceEpoch()) - exchange->lastHeardAt;
    m_quiet->showText(isLive && silence >= Exchange::shortestGap
                          ? tr("Quiet for %1").arg(durationText(silence))
                          : QString());
    m_ticker->setWanted(isLive);

    QStringList parts{timingOf(*exchange)};
    if (const Run *run =
            timeline().runAt(std::clamp(cursorPosition(), exchange->position + 1,
                                        std::max(exchange->position + 1, exchange->lastPosition))))
        parts << figuresOf(*run);
    parts << sharesOf(*exchange);
    if (const Entry::Request request = requestOf(*exchange); !request.url.empty())
        parts << messageOf(textOf(request.method + ' ' + request.url), request.headers,
                           request.body.value_or(""));
    if (exchange->response.status > 0) {
        parts << messageOf("HTTP " + QString::number(exchange->response.status), exchange->response.headers,
                           toValidUtf8(exchange->responseStart));
        if (exchange->bytes > exchange->responseStart.size())
            parts << tr("… and %1 more").arg(sizeText(exchange->bytes - exchange->responseStart.size()));
    }
    parts.removeAll({});
    const int place = m_details->verticalScrollBar()->value();
    setBoxText(m_details, parts.join('\n'));
    m_details->verticalScrollBar()->setValue(place);
}

Entry::Request NetworkPane::requestOf(const Exchange &exchange) const
{
    // A thread's journal was masked as it was written, and what still sounds secret there is the agent's own.
    Entry::Request request = timeline().requestOf(exchange);
    return session().debugged().connection() ? std::move(request) : withoutCredentials(std::move(request));
}

const Exchange *NetworkPane::chosen() const
{
    return m_exchanges->currentIndex() < 0 ? nullptr
                                           : &timeline().exchanges()[size_t(m_exchanges->currentIndex())];
}

} // namespace sightglass
