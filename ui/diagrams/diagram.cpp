#include "ui/diagrams/diagram.h"

#include "ui/diagrams/flowchart_painting.h"
#include "ui/diagrams/mermaid.h"
#include "ui/theme/theme.h"

#include <QCache>
#include <QCoreApplication>
#include <QPointer>
#include <QThreadPool>

namespace sightglass {

/// Lays out one diagram at a time. Like the theme, it serves every document of the application.
class DiagramWorkshop : public QObject
{
    Q_OBJECT

public:
    static DiagramWorkshop &shared()
    {
        static QPointer<DiagramWorkshop> workshop;
        if (!workshop)
            workshop = new DiagramWorkshop;
        return *workshop;
    }

    ~DiagramWorkshop() override { m_pool.clear(); }

    std::shared_ptr<const Diagram> diagramOf(const QString &mermaid)
    {
        const std::pair key(mermaid, theme().zoom());
        if (!m_recent.contains(key))
            m_recent.insert(key, new std::shared_ptr(begin(mermaid)));
        return *m_recent[key];
    }

    bool isBusy() const { return m_unsettled > 0; }

signals:
    void settled();

private:
    static constexpr int keptDiagrams = 64;

    DiagramWorkshop()
        : QObject(QCoreApplication::instance())
    {
        m_pool.setMaxThreadCount(1);
    }

    std::shared_ptr<Diagram> begin(const QString &mermaid)
    {
        Result<Flowchart> chart = parseFlowchart(mermaid);
        if (!chart)
            return std::make_shared<Diagram>(
                Diagram{.failure = QString::fromStdString(chart.error().message)});
        auto diagram = std::make_shared<Diagram>(Diagram{std::move(*chart)});
        ++m_unsettled;
        m_pool.start([this, diagram, outline = outlineOf(diagram->chart)] {
            QMetaObject::invokeMethod(
                this, [this, diagram, layout = layOut(outline)] { settle(*diagram, layout); });
        });
        return diagram;
    }

    void settle(Diagram &diagram, const Result<GraphLayout> &layout)
    {
        if (layout)
            diagram.layout = *layout;
        else
            diagram.failure = QString::fromStdString(layout.error().message);
        --m_unsettled;
        emit settled();
    }

    QCache<std::pair<QString, double>, std::shared_ptr<Diagram>> m_recent{keptDiagrams};
    int m_unsettled = 0;
    QThreadPool m_pool;
};

std::shared_ptr<const Diagram> diagramOf(const QString &mermaid)
{
    return DiagramWorkshop::shared().diagramOf(mermaid);
}

void onDiagramSettled(QObject *context, std::function<void()> react)
{
    QObject::connect(&DiagramWorkshop::shared(), &DiagramWorkshop::settled, context, std::move(react));
}

bool hasUnsettledDiagrams()
{
    return DiagramWorkshop::shared().isBusy();
}

} // namespace sightglass

#include "diagram.moc"
