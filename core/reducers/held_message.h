#pragma once

#include "core/json/json.h"
#include "core/json/string_map.h"
#include "core/text/paged_text.h"

namespace sightglass {

/// One message of the history. It can be packed into pages, and unpacks itself when it is next read.
class HeldMessage
{
public:
    explicit HeldMessage(Json message)
        : m_json(std::move(message))
    {
    }

    const Json &json() const
    {
        if (m_packed)
            unpack();
        return m_json;
    }
    // These two leave it packed.
    Json copy() const;
    /// Good until the message is read.
    const Json &role() const { return m_packed ? m_json : m_json["role"]; }

    /// Not for adding or removing calls.
    Json &edit() { return json(), m_json; }
    void assign(Json message);

    /// The first with that id, in constant time; absent if there is none.
    const Json &call(std::string_view id) const;
    /// The last with that id, which must be there.
    Json &editCall(std::string_view id);
    void addCall(Json call);

    /// It is packed only once, so that a message which is read again and again stays at hand.
    bool canPack() const { return !m_wasPacked; }
    /// `shown` may have the content, and then the arguments of each call. Those that do are shared.
    void pack(const std::vector<PagedText> &shown);

private:
    struct Packed {
        PagedText rest; ///< The message as JSON, with empty strings in place of `texts`.
        std::vector<PagedText> texts;
    };
    struct CallIndex {
        StringMap<std::pair<size_t, size_t>> firstAndLast;
        size_t count = 0;
    };

    void unpack() const;
    /// Past the end if there is none.
    std::pair<size_t, size_t> positionsOfCall(std::string_view id) const;

    mutable Json m_json; ///< While it is packed, only its role.
    mutable std::unique_ptr<Packed> m_packed;
    mutable std::unique_ptr<CallIndex> m_callIndex; ///< Only where there are many.
    bool m_wasPacked = false;
};

} // namespace sightglass
