#include "core/clients/reply.h"

#include "core/links/http_link.h"
#include "core/transformers/refusal.h"
#include "core/transformers/retry_after.h"

namespace sightglass {

ResponseEnd Reply::failure() const
{
    if (loss)
        return {ending::refused, *loss};
    ResponseEnd why = describeRefusal(status, std::string_view(body).substr(0, longestRefusalBody));
    if (const std::optional<RetryAfter> wait = RetryAfter::of({status, headers}, 0))
        why.message = wait->addedTo(why.message);
    return why;
}

void collectReply(HttpLink *stream, QObject *context, std::function<void(const Reply &)> handle)
{
    auto take = [reply = Reply(), handle = std::move(handle)](const Entry &entry) mutable {
        if (const auto *response = std::get_if<Entry::Response>(&entry.content)) {
            reply.status = response->status;
            reply.headers = response->headers;
        } else if (const auto *data = std::get_if<Entry::Data>(&entry.content)) {
            reply.body += data->bytes;
        } else if (const auto *end = std::get_if<Entry::End>(&entry.content)) {
            if (end->how == Entry::End::How::Lost)
                reply.loss = end->reason;
            if (end->how != Entry::End::How::Closed)
                handle(reply);
        }
    };
    QObject::connect(stream, &HttpLink::entryMade, context, std::move(take));
}

} // namespace sightglass
