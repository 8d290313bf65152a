#include "core/clients/directory.h"

#include "core/clients/catalogue.h"
#include "core/clients/secrets.h"
#include "core/worded.h"

namespace sightglass {
namespace {

using Recogniser = decltype(Catalogue::recogniseServer);

/// Hands `question` an inquiry once the caller has returned, unless the credentials cannot be used.
void inquire(const Connection &connection, QObject *context, const auto &handle,
             const std::function<void(const Inquiry &)> &question)
{
    const auto ask = [=] {
        if (const Result<> usable = checkCredentials(connection))
            question({connection, context});
        else
            handle(usable.error());
    };
    QMetaObject::invokeMethod(context, ask, Qt::QueuedConnection);
}

QList<Recogniser> recognisersFor(const Connection &connection)
{
    const auto member =
        connection.url.isLocalFile() ? &Catalogue::recogniseFolder : &Catalogue::recogniseServer;
    QList<Recogniser> recognisers;
    for (const ProtocolInfo &protocol : protocols()) {
        const Recogniser each = protocol.catalogue ? protocol.catalogue->*member : nullptr;
        if (each && !recognisers.contains(each))
            recognisers.append(each);
    }
    return recognisers;
}

Result<Discovery> unrecognised(const QUrl &url)
{
    if (url.isLocalFile())
        return Error{worded(QObject::tr("Sightglass finds no agents in %1."), url.toLocalFile())};
    return Discovery{Connection().protocol};
}

void recognise(const Inquiry &inquiry, const QList<Recogniser> &recognisers,
               const Catalogue::Handler<Discovery> &handle)
{
    if (recognisers.isEmpty())
        return handle(unrecognised(inquiry.connection.url));
    recognisers.first()(inquiry, [=](const Result<Catalogue::Recognition> &found) {
        if (!found)
            handle(found.error());
        else if (const Catalogue::Recognition &discovery = *found)
            handle(*discovery);
        else
            recognise(inquiry, recognisers.sliced(1), handle);
    });
}

} // namespace

void discover(const Connection &connection, QObject *context,
              const std::function<void(Result<Discovery>)> &handle)
{
    inquire(connection, context, handle, [handle](const Inquiry &inquiry) {
        recognise(inquiry, recognisersFor(inquiry.connection), handle);
    });
}

void describeGraph(const Connection &connection, QObject *context,
                   const std::function<void(Result<AgentGraph>)> &handle)
{
    const auto describe = catalogueOf(connection).describeGraph;
    if (describe && !connection.agent.isEmpty())
        inquire(connection, context, handle, [=](const Inquiry &inquiry) { describe(inquiry, handle); });
    else
        QMetaObject::invokeMethod(context, [handle] { handle(AgentGraph()); }, Qt::QueuedConnection);
}

void listServerThreads(const Connection &connection, int offset, QObject *context,
                       const std::function<void(Result<ServerThreadPage>)> &handle)
{
    inquire(connection, context, handle, [=](const Inquiry &inquiry) {
        if (const auto list = catalogueOf(inquiry.connection).listThreads)
            list(inquiry, offset, handle);
        else
            handle(Error{worded(QObject::tr("This server keeps no threads."))});
    });
}

} // namespace sightglass
